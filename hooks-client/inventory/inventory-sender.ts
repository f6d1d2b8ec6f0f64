import { setImmediate } from 'node:timers/promises'
import { groupBy } from '@/core/group-by'
import { ApiError, callApi } from '../api/api'
import { savedDestination } from '../api/destination'
import { Examiner } from '../doctor/examine'
import { statOrNull } from '../files/read-file'
import { machineId } from '../files/state-file'
import { remoteOf } from '../repos/remote'
import { repoRootOf } from '../repos/repo'
import { readScripts } from './read-scripts'
import { takeInventory } from './take-inventory'

/** An unchanged inventory is sent again now and then, so that a restored database is filled. */
const RESEND_MS = 15 * 60_000

export class InventorySender {
  private readonly sent = new Map<string, { text: string; at: number }>()

  /** One repo that cannot be scanned or sent does not hold up the others; it is tried again next time. */
  async send(dirs: string[], signal?: AbortSignal): Promise<{ busyMs: number; failure: string }> {
    const outcome = { busyMs: 0, failure: '' }
    const server = savedDestination()
    const examiner = new Examiner()
    for (const [repo, subfolders] of groupBy(dirs, (dir) => (statOrNull(dir) ? repoRootOf(dir) : dir))) {
      if (!server || signal?.aborted) break
      try {
        const startedAt = Date.now()
        const inventory = takeInventory(repo, subfolders, examiner)
        const text = server.url + JSON.stringify(inventory)
        const last = this.sent.get(repo)
        outcome.busyMs += Date.now() - startedAt
        if (inventory && (last?.text !== text || startedAt - last.at > RESEND_MS)) {
          const scripts = readScripts(inventory, startedAt)
          await callApi(server, '/api/v1/inventory', {
            body: { ...inventory, remote: remoteOf(repo), machine: machineId(), scannedAt: startedAt },
          })
          if (scripts.length > 0) await callApi(server, '/api/v1/scripts', { body: { repo, scripts } })
          this.sent.set(repo, { text, at: startedAt })
        }
      } catch (error) {
        if (error instanceof ApiError && error.status === null) break
        outcome.failure ||= `The settings of ${repo} were not sent: ${(error as Error).message}`
      }
      await setImmediate()
    }
    return outcome
  }
}

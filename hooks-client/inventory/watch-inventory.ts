import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { setImmediate, setTimeout } from 'node:timers/promises'
import writeFileAtomic from 'write-file-atomic'
import { ApiError, callApi } from '../api'
import { savedDestination } from '../destination'
import { Examiner } from '../doctor/examine'
import { ensureStateDir, statePath } from '../home'
import { listedRepos } from '../known-repos'
import { repoRootOf } from '../repo'
import { statOrNull } from '../settings/read-file'
import { takeInventory } from './take-inventory'

const TICK_MS = 1000
const RESCAN_MS = 15_000
/** However many repos there are, scanning takes at most this share of one core. */
const SCANNING_SHARE = 0.01
/** An unchanged inventory is sent again now and then, so that a restored database is filled. */
const RESEND_MS = 15 * 60_000

/** Sends the inventory of each known repo: at once, when repos become known, and whenever a rescan finds a change. */
export async function watchInventory(signal: AbortSignal): Promise<void> {
  const sender = new InventorySender()
  let scanned = ''
  let dueAt = 0
  let lastFailure = ''
  while (!signal.aborted) {
    const known = listedRepos()
    if (known.join('\0') !== scanned || Date.now() >= dueAt) {
      scanned = known.join('\0')
      const { busyMs, failure } = await sender.send(known, signal)
      // Quoted, so that a path cannot drive the terminal.
      if (failure && failure !== lastFailure && !signal.aborted) console.error(`gatewatch: ${JSON.stringify(failure)}`)
      lastFailure = failure
      dueAt = Date.now() + Math.max(RESCAN_MS, busyMs / SCANNING_SHARE)
    }
    await setTimeout(TICK_MS, undefined, { signal }).catch(() => undefined)
  }
}

export class InventorySender {
  private readonly sent = new Map<string, { text: string; at: number }>()

  /** One repo that cannot be scanned or sent does not hold up the others; it is tried again next time. */
  async send(dirs: string[], signal?: AbortSignal): Promise<{ busyMs: number; failure: string }> {
    const outcome = { busyMs: 0, failure: '' }
    const server = savedDestination()
    const examiner = new Examiner()
    for (const [repo, subfolders] of byRepo(dirs)) {
      if (!server || signal?.aborted) break
      try {
        const startedAt = Date.now()
        const inventory = takeInventory(repo, subfolders, examiner)
        const text = server.url + JSON.stringify(inventory)
        const last = this.sent.get(repo)
        outcome.busyMs += Date.now() - startedAt
        if (inventory && (last?.text !== text || startedAt - last.at > RESEND_MS)) {
          await callApi(server, '/api/v1/inventory', {
            body: { ...inventory, machine: machineId(), scannedAt: startedAt },
          })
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

function byRepo(dirs: string[]): Map<string, string[]> {
  const repos = new Map<string, string[]>()
  for (const dir of dirs) {
    const repo = statOrNull(dir) ? repoRootOf(dir) : dir
    repos.set(repo, [...(repos.get(repo) ?? []), dir])
  }
  return repos
}

/** Two machines can hold one path with different settings. A laptop's host name changes with its network. */
function machineId(): string {
  const file = statePath('machine-id')
  if (!existsSync(file)) {
    ensureStateDir()
    writeFileAtomic.sync(file, randomUUID(), { mode: 0o600 })
  }
  return readFileSync(file, 'utf8').trim()
}

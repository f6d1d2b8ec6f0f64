import { wait } from '@/core/wait'
import { listedRepos } from '../repos/known-repos'
import { InventorySender } from './inventory-sender'

const TICK_MS = 1000
const RESCAN_MS = 15_000
/** However many repos there are, scanning takes at most this share of one core. */
const SCANNING_SHARE = 0.01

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
    await wait(TICK_MS, signal)
  }
}

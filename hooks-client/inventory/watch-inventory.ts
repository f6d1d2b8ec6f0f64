import { join } from 'node:path'
import { CLAUDE_DIR, claudeConfigDir, HOOK_PATHS } from '@/core/agents/claude-code/paths'
import { HOOK_SETUPS } from '@/core/agents/hook-setups'
import { wait } from '@/core/wait'
import { Changes } from '../files/changes'
import { listedRepos } from '../repos/known-repos'
import { originsOf } from '../settings/other-agents'
import { InventorySender } from './inventory-sender'

const TICK_MS = 1000
const RESCAN_MS = 15_000
/** However many repos there are, scanning takes at most this share of one core while their hooks keep changing… */
const BUSY_SHARE = 0.01
/** …and this share to find what no watch shows: a script that lies elsewhere, or a program that was installed. */
const IDLE_SHARE = 0.001

/** Where hooks are wired, and where their scripts usually are. */
function watchHooks(dirs: string[]): Changes {
  const folders = [claudeConfigDir(), ...dirs.map((dir) => join(dir, CLAUDE_DIR))]
  const claudes = folders.flatMap((folder) => HOOK_PATHS.map((name) => join(folder, name)))
  const others = dirs.flatMap((dir) => HOOK_SETUPS.flatMap((setup) => originsOf(setup, dir))).map(({ file }) => file)
  return new Changes([...new Set([...claudes, ...others])], { depth: 1, ignoreInitial: true })
}

/** Sends the inventory of each known repo: at once, when repos become known, and whenever a rescan finds a change. */
export async function watchInventory(signal: AbortSignal): Promise<void> {
  const sender = new InventorySender()
  let changes = watchHooks([])
  let scanned = ''
  let dueAt = 0
  let restedAt = 0
  let lastFailure = ''
  try {
    while (!signal.aborted) {
      const known = listedRepos()
      if (known.join('\0') !== scanned) {
        scanned = known.join('\0')
        await changes.close()
        changes = watchHooks(known)
        dueAt = 0
      }
      if (Date.now() >= dueAt) {
        const { busyMs, failure } = await sender.send(known, signal)
        // Quoted, so that a path cannot drive the terminal.
        if (failure && failure !== lastFailure && !signal.aborted)
          console.error(`gatewatch: ${JSON.stringify(failure)}`)
        lastFailure = failure
        restedAt = Date.now() + busyMs / BUSY_SHARE
        dueAt = Date.now() + Math.max(RESCAN_MS, busyMs / (changes.hasFailed ? BUSY_SHARE : IDLE_SHARE))
      }
      await wait(TICK_MS, signal)
      if ((await changes.take(0, signal)).length > 0) dueAt = Math.min(dueAt, restedAt)
    }
  } finally {
    await changes.close()
  }
}

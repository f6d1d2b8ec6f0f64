import { setImmediate } from 'node:timers/promises'

/** A request takes several turns of the event loop, and may wait this long at each. */
const SLICE_MS = 10

let due = 0

/** Call it often in long work. Now and then it lets other requests, such as a batch of runs, have the thread. */
export async function giveWay(): Promise<void> {
  if (performance.now() < due) return
  await setImmediate()
  due = performance.now() + SLICE_MS
}

import { setTimeout as sleep } from 'node:timers/promises'

/** Waits this long, or until the signal aborts. It never throws. */
export async function wait(ms: number, signal: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => {})
}

import { pause } from '../pause'
import { takeLease } from './lease'
import { shipUntil } from './ship-until'

const RESTART_MS = 1000

/** Ships the spool until the signal fires, taking over from a shipper that a tap started. Never throws. */
export async function shipContinuously(signal: AbortSignal): Promise<void> {
  takeLease()
  while (!signal.aborted) {
    await shipUntil(signal, Number.POSITIVE_INFINITY)
    await pause(RESTART_MS, signal)
  }
}

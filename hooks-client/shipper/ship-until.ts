import { existsSync } from 'node:fs'
import { wait } from '@/core/wait'
import { PluginRewrapper } from '../install/rewrap-plugins'
import { spoolPath } from '../spool/layout'
import { requeueRejected } from '../spool/rejected'
import { noteHealth } from './health'
import { clearClaims, holdLease, liveShipper, RENEW_EVERY_MS, releaseLease, takeLease } from './lease'
import { shipOnce, unlessDiskIsFull } from './ship-once'
import { Uplink } from './uplink'

/** Long enough to gather a burst into one request, short enough for the dashboard to feel live. */
const ROUND_MS = 200

/**
 * Ships until it is stopped, has been idle this long, or meets a fault; until the spool is deleted; or until another
 * shipper has the lease. It then gives up the lease, which makes the tap bound the backlog.
 */
export async function shipUntil(signal: AbortSignal, idleMs: number): Promise<void> {
  const uplink = new Uplink(signal)
  const rewrapper = new PluginRewrapper()
  const mayShip = (): boolean =>
    !signal.aborted && existsSync(spoolPath()) && (liveShipper() === process.pid || holdLease())
  const renewal = setInterval(holdLease, RENEW_EVERY_MS)
  try {
    let workedAt = performance.now()
    for (let round = 0; mayShip() && performance.now() - workedAt < idleMs; round++) {
      if (await shipOnce(uplink)) workedAt = performance.now()
      if (round === 0) {
        clearClaims()
        unlessDiskIsFull(requeueRejected)
      }
      rewrapper.look()
      await wait(ROUND_MS, signal)
    }
    clearInterval(renewal)
    if (liveShipper() !== process.pid) return
    // A tap that ended just before this saw a live shipper, and started none.
    releaseLease()
    if (!signal.aborted) await shipOnce(uplink)
  } catch (error) {
    noteHealth({ problem: (error as Error).message })
    releaseLease()
  } finally {
    clearInterval(renewal)
  }
}

const RESTART_MS = 1000

/** Ships the spool until the signal fires, taking over from a shipper that a tap started. Never throws. */
export async function shipContinuously(signal: AbortSignal): Promise<void> {
  takeLease()
  while (!signal.aborted) {
    await shipUntil(signal, Number.POSITIVE_INFINITY)
    await wait(RESTART_MS, signal)
  }
}

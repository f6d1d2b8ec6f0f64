import { existsSync, watch } from 'node:fs'
import { attempt } from 'es-toolkit'
import { wait } from '@/core/wait'
import { Bell } from '../files/bell'
import { spoolPath } from '../files/home'
import { PluginRewrapper } from '../install/rewrap-plugins'
import { requeueRejected } from '../spool/rejected'
import { hasSegments } from '../spool/segments'
import { noteHealth } from './health'
import { clearClaims, holdLease, liveShipper, RENEW_EVERY_MS, releaseLease, takeLease } from './lease'
import { shipOnce, unlessDiskIsFull } from './ship-once'
import { Uplink } from './uplink'

/** Long enough to gather a burst into one request, short enough for the dashboard to feel live. */
const ROUND_MS = 200
/** With nothing to do, it waits this much longer for a tap to write. One in a container may write unannounced. */
const IDLE_ROUND_MS = 800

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
  const bell = new Bell()
  // Node's own watch: a library would look at each of a run's files, which costs more than shipping it.
  const [, watcher] = attempt(() => watch(spoolPath('raw'), () => bell.ring()).on('error', () => {}))
  try {
    let workedAt = performance.now()
    for (let round = 0; mayShip() && performance.now() - workedAt < idleMs; round++) {
      const hasWorked = await shipOnce(uplink)
      if (hasWorked) workedAt = performance.now()
      if (round === 0) {
        clearClaims()
        unlessDiskIsFull(requeueRejected)
      }
      rewrapper.look()
      if (watcher && !hasWorked && !hasSegments()) await bell.wait(IDLE_ROUND_MS, signal)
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
    watcher?.close()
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

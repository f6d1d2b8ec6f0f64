import { DAY_MS } from './days'

/** A clock that has lost its battery starts in 1970, 2000 or 2010. */
const EARLIEST = Date.UTC(2020, 0, 1)
/** A machine that is set to the wrong time zone is at most 26 hours out. */
const MOST_AHEAD_MS = 2 * DAY_MS

/** Why a time that a sender gives cannot be true, or null. What has such a time would be counted on a false day. */
export function clockObjection(at: number, now: number): string | null {
  if (at >= EARLIEST && at <= now + MOST_AHEAD_MS) return null
  const [theirs, ours] = [at, now].map((ms) => new Date(ms).toISOString().slice(0, 10))
  return `${theirs} cannot be right, as it is ${ours} on the server. Check the clocks of both machines.`
}

import { TZDate, tzOffset } from '@date-fns/tz'

/** A date on the owner's calendar, as days since 1970-01-01. */
export type Day = number

/** Both ends are included. */
export interface DayRange {
  from: Day
  to: Day
}

export const DAY_MS = 86_400_000
export const DEFAULT_RANGE_DAYS = 30

const known = new Map<string, number>()

/** Asking Intl about a zone is slow beside the rest of ingest. */
function askOnce(question: string, ask: () => number): number {
  if (known.size > 50_000) known.clear()
  const answer = known.get(question)
  return answer ?? (known.set(question, ask()).get(question) as number)
}

/** Zones change their offset only on a quarter hour. */
const QUARTER_HOUR_MS = 900_000

export function dayOf(ms: number, zone: string): Day {
  const minutes = askOnce(`${zone} ${Math.floor(ms / QUARTER_HOUR_MS)}`, () => tzOffset(zone, new Date(ms)))
  return Math.floor((ms + minutes * 60_000) / DAY_MS)
}

export function startOfDay(day: Day, zone: string): number {
  return askOnce(`${zone} day ${day}`, () => new TZDate(1970, 0, 1 + day, zone).getTime())
}

/** The instants that a range covers: `start` is included and `end` is not. */
export function spanOf({ from, to }: DayRange, zone: string): { start: number; end: number } {
  return { start: startOfDay(from, zone), end: startOfDay(to + 1, zone) }
}

/** From `2026-08-14`. */
export function parseDay(date: string): Day {
  return Date.parse(date) / DAY_MS
}

export function isoDate(day: Day): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10)
}

export function lastDays(count: number, today: Day): DayRange {
  return { from: today - count + 1, to: today }
}

/** The range that an address means. What it leaves out is counted back from its end, or from today. */
export function rangeOf({ from, to, days }: { from?: string; to?: string; days?: number }, today: Day): DayRange {
  const range = lastDays(days ?? DEFAULT_RANGE_DAYS, to ? parseDay(to) : today)
  return from ? { from: parseDay(from), to: Math.max(parseDay(from), range.to) } : range
}

/** The range of the same length that ends where this one begins. */
export function previousRange({ from, to }: DayRange): DayRange {
  return { from: from - (to - from + 1), to: from - 1 }
}

/** Cuts a range into at most `most` equal runs of whole days; only the first may be shorter. */
export function bucketsOf({ from, to }: DayRange, most: number): DayRange[] {
  const width = Math.ceil((to - from + 1) / most)
  const buckets: DayRange[] = []
  for (let end = to; end >= from; end -= width) buckets.unshift({ from: Math.max(from, end - width + 1), to: end })
  return buckets
}

/** The zone of this process: `TZ`, else the machine's. */
export function localZone(): string {
  return Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC'
}

/** What the overview shows when nobody has chosen a range. */
export function defaultRange(now: number, zone: string): DayRange {
  return lastDays(DEFAULT_RANGE_DAYS, dayOf(now, zone))
}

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

import { uniq } from 'es-toolkit'
import { memoize } from '@/core/memoize'
import { DAY_MS, type Day, type DayRange } from './days'
import type { FireRate } from './figures'
import type { Interval } from './proportion'

/** Stands for "no data" everywhere. */
export const DASH = '–'

const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 })
const twoDigits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2 })
const compact = new Intl.NumberFormat('en-US', { notation: 'compact' })

export function formatCount(count: number): string {
  return whole.format(count)
}

/** `1.2K`, where a chart has no room for more. */
export function formatCompact(count: number): string {
  return compact.format(count)
}

/** Marks a count of which some part is estimated. */
export function withEstimates(count: string, estimated: number): string {
  return estimated > 0 ? `≈${count}` : count
}

/** `1 run`, `2,021 runs`. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`
}

/** `once`, `3 times`. */
export function formatTimes(count: number): string {
  return count === 1 ? 'once' : plural(count, 'time')
}

/** `25%`, for a limit or an axis, which is not a measurement. */
export function formatRoundPercent(proportion: number): string {
  return `${Number((100 * proportion).toFixed(2))}%`
}

/** Rounding never turns "some" into 0% or "not all" into 100%. */
export function formatPercent(proportion: number | null): string {
  if (proportion === null) return DASH
  if (proportion === 0 || proportion === 1) return `${proportion * 100}%`
  if (proportion < 0.0005) return '<0.1%'
  return proportion >= 0.9995 ? '>99.9%' : `${(proportion * 100).toFixed(1)}%`
}

export function formatFireRate({ rate, approximate }: FireRate): string {
  return (approximate && rate !== null ? '≈' : '') + formatPercent(rate)
}

export function formatInterval(interval: Interval | null): string {
  return interval ? `${(interval[0] * 100).toFixed(1)}–${(interval[1] * 100).toFixed(1)}%` : DASH
}

export function formatDuration(ms: number | null | undefined): string {
  if (ms === null || ms === undefined) return DASH
  if (ms < 999.5) return `${whole.format(ms)} ms`
  if (ms < 100_000) return `${twoDigits.format(ms / 1000)} s`
  return ms < 6_000_000 ? `${twoDigits.format(ms / 60_000)} min` : `${twoDigits.format(ms / 3_600_000)} h`
}

const shortDay = new Intl.DateTimeFormat('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' })
const fullDay = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' })

export function formatDay(day: Day): string {
  return shortDay.format(day * DAY_MS)
}

export function formatRange({ from, to }: DayRange): string {
  return fullDay.formatRange(from * DAY_MS, to * DAY_MS).replace(/\s/g, ' ')
}

const CLOCK = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' } as const
const timeFormatIn = memoize(
  (timeZone: string) => new Intl.DateTimeFormat('en-US', { month: 'short', day: 'numeric', ...CLOCK, timeZone }),
)

/** `Aug 14, 09:30:05`, in the owner's zone. */
export function formatTime(ms: number, zone: string): string {
  return timeFormatIn(zone).format(ms)
}

const LIST = new Intl.ListFormat('en-GB')

/** `a, b and 3 more`. */
export function formatNames(names: readonly string[], most = 3, rest = `${names.length - most} more`): string {
  return LIST.format(names.length > most + 1 ? [...names.slice(0, most), rest] : names)
}

/** For a tooltip. All the repos of a wide fleet would fit in none, and would weigh down the page. */
export function formatManyNames(names: readonly string[]): string {
  return formatNames(names, 30)
}

/** Sorted. */
export function reposOf(items: readonly { repo: string }[]): string[] {
  return uniq(items.map(({ repo }) => repo)).sort()
}

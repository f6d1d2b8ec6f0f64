import { sumBy } from 'es-toolkit'
import { FAULTS, type Fault, STOPPING_VERDICTS, VERDICTS, type Verdict } from '@/core/vocabulary'
import { bucketsOf, type Day, type DayRange } from './days'
import { type Latency, latencyOf } from './durations'
import { type Interval, share, wilson } from './proportion'

export interface Tally {
  /** Estimated runs included. */
  runs: number
  fires: number
  /** Runs that nothing recorded, inferred from matchers and transcripts. */
  estimated: number
  /** Runs and fires whose silent fellows are unknown. They are counted, but a rate made of them would be too high. */
  partialRuns: number
  partialFires: number
  /** Runs that were stopped well before their limit. Nobody knows what they would have said, so they enter no rate. */
  cancelled: number
  /** Runs under an agent whose rules we have not tried. They enter no rate either. */
  unknown: number
}

export interface FireRate {
  fires: number
  runs: number
  rate: number | null
  interval: Interval | null
  /** Some of the runs are estimated, so it is shown with ≈. */
  approximate: boolean
}

export function fireRateOf(tally: Tally): FireRate {
  const fires = tally.fires - tally.partialFires
  const runs = tally.runs - tally.partialRuns - tally.cancelled - tally.unknown
  // Zero would deny the fires that were left out.
  const whole = fires === 0 && tally.partialFires > 0 ? 0 : runs
  return { fires, runs, rate: share(fires, whole), interval: wilson(fires, whole), approximate: tally.estimated > 0 }
}

function totalOf(tallies: readonly Tally[]): Tally {
  return {
    runs: sumBy(tallies, (tally) => tally.runs),
    fires: sumBy(tallies, (tally) => tally.fires),
    estimated: sumBy(tallies, (tally) => tally.estimated),
    partialRuns: sumBy(tallies, (tally) => tally.partialRuns),
    partialFires: sumBy(tallies, (tally) => tally.partialFires),
    cancelled: sumBy(tallies, (tally) => tally.cancelled),
    unknown: sumBy(tallies, (tally) => tally.unknown),
  }
}

/** The health of any set of runs: a gate's, a repo's, a version's, everything. */
export interface Figures extends Tally {
  fireRate: number | null
  fireRateInterval: Interval | null
  verdicts: Record<Verdict, number>
  faults: Record<Fault, number>
  latency: Latency | null
  totalMs: number
  injectedChars: number
}

export interface OutcomeCount extends Tally {
  verdict: Verdict
  fault: Fault | ''
  totalMs: number
  injectedChars: number
  durations: string
}

function zeros<Key extends string>(keys: readonly Key[]): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>
}

const NO_VERDICTS = zeros(VERDICTS)
const NO_FAULTS = zeros(FAULTS)

export function figuresOf(counts: readonly OutcomeCount[]): Figures {
  const total = totalOf(counts)
  const { rate, interval } = fireRateOf(total)
  const verdicts = { ...NO_VERDICTS }
  const faults = { ...NO_FAULTS }
  for (const { verdict, fault, runs } of counts) {
    verdicts[verdict] += runs
    if (fault) faults[fault] += runs
  }
  return Object.assign(total, {
    fireRate: rate,
    fireRateInterval: interval,
    verdicts,
    faults,
    latency: latencyOf(counts),
    totalMs: sumBy(counts, (count) => count.totalMs),
    injectedChars: sumBy(counts, (count) => count.injectedChars),
  })
}

/** Runs that gave no answer, cancelled ones apart. */
export function failuresOf({ verdicts }: Figures): number {
  return verdicts.error + verdicts.timeout
}

/** Runs that blocked or halted. */
export function stopsOf({ verdicts }: Figures): number {
  return sumBy(STOPPING_VERDICTS, (verdict) => verdicts[verdict])
}

export type TrendPoint = DayRange & Tally

/** Daily counts laid over a range in at most `most` steps, with the empty steps kept. */
export function trendOf(days: readonly (Tally & { day: Day })[], range: DayRange, most: number): TrendPoint[] {
  return trendOver(days, bucketsOf(range, most))
}

export function trendOver(days: readonly (Tally & { day: Day })[], buckets: readonly DayRange[]): TrendPoint[] {
  return buckets.map((bucket) => ({
    ...bucket,
    ...totalOf(days.filter(({ day }) => day >= bucket.from && day <= bucket.to)),
  }))
}

export type VerdictPoint = DayRange & Partial<Record<Verdict, number>>

export function verdictTrendOf(
  days: readonly { day: Day; verdict: Verdict; runs: number }[],
  range: DayRange,
  most: number,
): VerdictPoint[] {
  return bucketsOf(range, most).map((bucket) => {
    const point: VerdictPoint = { ...bucket }
    for (const { day, verdict, runs } of days) {
      if (day >= bucket.from && day <= bucket.to) point[verdict] = (point[verdict] ?? 0) + runs
    }
    return point
  })
}

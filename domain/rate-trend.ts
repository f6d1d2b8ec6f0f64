import { clamp, range as countUp, sumBy } from 'es-toolkit'
import type { Day, DayRange } from './days'
import { type Tally, type TrendPoint, trendOver } from './figures'

const MOST_STEPS = 120
const FEWEST_STEPS = 5
/** How far chance may move a step's rate, as a standard error: by a quarter of the rate, and by 7 points at most. */
const NOISE = { ofRate: 0.25, most: 0.07 }

type Days = readonly (Tally & { day: Day })[]

/** The days that a step needs, so that the line shows the gate and not chance. */
function widthFor(days: Days, { from, to }: DayRange): number {
  const fires = sumBy(days, (day) => day.fires)
  const narrowest = Math.ceil((to - from + 1) / MOST_STEPS)
  if (fires === 0) return narrowest
  const dates = days.map(({ day }) => day)
  const active = Math.max(...dates) - Math.min(...dates) + 1
  const runs = sumBy(days, (day) => day.runs)
  const rate = fires / runs
  const runsNeeded = (rate * (1 - rate)) / Math.min(NOISE.ofRate * rate, NOISE.most) ** 2
  const widest = Math.max(narrowest, Math.floor(active / FEWEST_STEPS))
  return clamp(Math.ceil((runsNeeded * active) / runs), narrowest, widest)
}

function evenSteps(from: Day, days: number, width: number): DayRange[] {
  const steps = Math.max(1, Math.round(days / width))
  const startOf = (step: number): Day => from + Math.floor((step * days) / steps)
  return countUp(steps).map((step) => ({ from: startOf(step), to: startOf(step + 1) - 1 }))
}

/** Daily counts in steps that are wider where runs or fires are few. A step begins at each of `cuts`, so that none spans a change. */
export function rateTrendOf(days: Days, range: DayRange, cuts: readonly Day[] = []): TrendPoint[] {
  const width = widthFor(days, range)
  const inside = cuts.filter((day) => day > range.from && day <= range.to)
  const starts = [...new Set([range.from, ...inside])].sort((a, b) => a - b)
  return trendOver(
    days,
    starts.flatMap((start, i) => evenSteps(start, (starts[i + 1] ?? range.to + 1) - start, width)),
  )
}

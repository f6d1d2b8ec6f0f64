import { groupBy } from '@/core/group-by'
import type { Day } from '@/domain/days'
import {
  type Figures,
  figuresOf,
  fireRateOf,
  type Tally,
  type TrendPoint,
  trendOf,
  type VerdictPoint,
  verdictTrendOf,
} from '@/domain/figures'
import type { CountFilter } from '@/domain/filter'
import { rateTrendOf } from '@/domain/rate-trend'
import type { Store } from '@/server/store/database/database'
import { countRuns, type Dimension, type Dimensions } from '@/server/store/runs/count-runs'

const CHART_STEPS = 120
const SPARKLINE_STEPS = 30

type Keyed<By extends Dimension> = { key: Dimensions[By] }

function keyBy<By extends Dimension>(by: By): (count: Pick<Dimensions, By>) => Dimensions[By] {
  return (count) => count[by]
}

/** PostgreSQL gives groups in no set order, so ties would change places from one read to the next. */
function byKey(a: { key: unknown }, b: { key: unknown }): number {
  return String(a.key).localeCompare(String(b.key))
}

export async function totalFigures(db: Store, filter: CountFilter): Promise<Figures> {
  return figuresOf(await countRuns(db, filter, ['verdict', 'fault'], { durations: true }))
}

/** The figures for each value of one dimension, busiest first. */
export async function figuresBy<By extends Dimension>(
  db: Store,
  filter: CountFilter,
  by: By,
): Promise<(Figures & Keyed<By>)[]> {
  const counts = await countRuns(db, filter, [by, 'verdict', 'fault'], { durations: true })
  return [...groupBy(counts, keyBy(by))]
    .map(([key, group]) => ({ key, ...figuresOf(group) }))
    .sort((a, b) => b.runs - a.runs || byKey(a, b))
}

/** Runs and fires for each value of one dimension, most fires first. */
export async function talliesBy<By extends Dimension>(
  db: Store,
  filter: CountFilter,
  by: By,
): Promise<(Tally & Keyed<By>)[]> {
  const counts = await countRuns(db, filter, [by])
  return counts
    .map((count) => ({ ...count, key: keyBy(by)(count) }))
    .sort((a, b) => b.fires - a.fires || b.runs - a.runs || byKey(a, b))
}

/** A step begins at each of `cuts`. */
export async function trend(db: Store, filter: CountFilter, cuts: Day[]): Promise<TrendPoint[]> {
  return rateTrendOf(await countRuns(db, filter, ['day']), filter, cuts)
}

export async function verdictTrend(db: Store, filter: CountFilter): Promise<VerdictPoint[]> {
  return verdictTrendOf(await countRuns(db, filter, ['day', 'verdict']), filter, CHART_STEPS)
}

/** The fire rate over time for each value of one dimension. */
export async function sparklinesBy<By extends Dimension>(
  db: Store,
  filter: CountFilter,
  by: By,
): Promise<Map<Dimensions[By], (number | null)[]>> {
  const groups = groupBy(await countRuns(db, filter, [by, 'day']), keyBy(by))
  return new Map(
    [...groups].map(([key, days]) => [
      key,
      trendOf(days, filter, SPARKLINE_STEPS).map((point) => fireRateOf(point).rate),
    ]),
  )
}

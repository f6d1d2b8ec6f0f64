import { sumBy, uniq } from 'es-toolkit'
import type { DayRange } from '@/domain/days'
import { type Evidence, type FalsePositives, falsePositivesOf } from '@/domain/false-positives'
import { trendOf } from '@/domain/figures'
import type { CountFilter } from '@/domain/filter'
import { evidenceOf, type Labels, stratify } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { COUNT, type Columns, coalesce, col, eb, rowsBy, subquery, total } from '@/server/store/database/expressions'
import { onlyFires } from '@/server/store/review/fires'
import { countRuns, type Dimensions } from '@/server/store/runs/count-runs'
import { joinSeries, SERIES_COLUMNS, within } from '@/server/store/runs/series-filter'
import { frontierOf, readPools } from './pools'

export type LabelDimension = 'gateId' | 'repo' | 'persona' | 'version' | 'day'

export async function readLabels<By extends LabelDimension = never>(
  db: Store,
  filter: CountFilter,
  by: readonly By[],
): Promise<Labels<Pick<Dimensions, By>>> {
  const split = (table: 'f' | 'FireCount'): Columns<Dimensions> => ({ ...SERIES_COLUMNS, day: col(`${table}.day`) })
  const keys = [
    'seriesId',
    'poolId',
    'label',
    ...(by.some((name) => name === 'day') ? (['day'] as const) : []),
  ] as const
  const bySeries = subquery('FireCount')
    .select([...keys, eb.fn.sum<number>('FireCount.fires').as('fires')])
    .where(within(db, filter, 'FireCount'))
    .where('fires', '>', 0)
    .where(eb('FireCount.poolId', '>', 0).or('FireCount.label', '<>', ''))
    .groupBy(keys)
  const byPool = joinSeries(db.sql.selectFrom(bySeries.as('FireCount')), 'FireCount.seriesId')
    .select(['poolId', 'label', total(col('FireCount.fires')).as('fires')])
    .groupBy(['poolId', 'label'])
  const counts = await rowsBy(byPool, split('FireCount'), by)
  const poolIds = uniq(counts.flatMap(({ poolId }) => poolId || []))
  if (poolIds.length === 0) return { counts, sampled: [], strata: new Map() }
  // A random label past a gap in the order, as undoing leaves, speaks for nothing until the gap is filled.
  const unbroken = subquery('Fire as f')
    .selectAll()
    .where('sampled', '=', true)
    .where(within(db, filter, 'f'))
    .where('rank', '<=', coalesce(frontierOf(col('f.poolId')), col('f.rank')))
  const reached = joinSeries(db.sql.selectFrom(unbroken.as('f')), 'f.seriesId')
    .select(['poolId', 'label', COUNT.as('fires'), eb.fn.max('f.rank').as('reach')])
    .groupBy(['poolId', 'label'])
  const sampled = await rowsBy(reached, split('f'), by)
  return { counts, sampled, strata: stratify(await readPools(db, poolIds), sampled) }
}

/** The false positives of each gate, given how often each fired within the filter. */
export async function falsePositivesByGate(
  db: Store,
  filter: CountFilter,
  fires: Map<number, number>,
): Promise<Map<number, FalsePositives>> {
  const labels = await readLabels(db, filter, ['gateId'])
  return new Map(
    [...fires].map(([id, count]) => [id, falsePositivesOf(evidenceOf(labels, count, ({ gateId }) => gateId === id))]),
  )
}

export type SplitFigure<By extends LabelDimension> = FalsePositives & { key: Dimensions[By]; fires: number }

/** The false positives for each value of one dimension that fired, most fires first. */
export async function falsePositivesBy<By extends LabelDimension>(
  db: Store,
  filter: CountFilter,
  by: By,
): Promise<SplitFigure<By>[]> {
  const labels = await readLabels(db, filter, [by])
  return (await countRuns(db, onlyFires(filter), [by]))
    .map((count) => {
      const key = (count as Pick<Dimensions, By>)[by]
      return { key, fires: count.fires, ...falsePositivesOf(evidenceOf(labels, count.fires, (row) => row[by] === key)) }
    })
    .sort((a, b) => b.fires - a.fires)
}

/** The evidence on everything within a filter, taken together. */
export async function totalEvidence(db: Store, filter: CountFilter): Promise<Evidence> {
  const fires = sumBy(await countRuns(db, onlyFires(filter), []), (count) => count.fires)
  return evidenceOf(await readLabels(db, filter, []), fires)
}

export type FalsePositivePoint = DayRange & FalsePositives & { fires: number }

/** The false positives over time, in at most `most` steps. */
export async function falsePositiveTrend(db: Store, filter: CountFilter, most: number): Promise<FalsePositivePoint[]> {
  const labels = await readLabels(db, filter, ['day'])
  return trendOf(await countRuns(db, onlyFires(filter), ['day']), filter, most).map(({ from, to, fires }) => ({
    from,
    to,
    fires,
    ...falsePositivesOf(evidenceOf(labels, fires, ({ day }) => day >= from && day <= to)),
  }))
}

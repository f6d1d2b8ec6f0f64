import { sumBy, uniq } from 'es-toolkit'
import type { DayRange } from '@/domain/days'
import { type Evidence, type FalsePositives, falsePositivesOf } from '@/domain/false-positives'
import { trendOf } from '@/domain/figures'
import type { CountFilter } from '@/domain/filter'
import { evidenceOf, type Labels, type Pool, type StrayCount, stratify } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import {
  COUNT,
  type Columns,
  coalesce,
  col,
  eb,
  onlyIf,
  rowByRow,
  rowsBy,
  subquery,
  total,
} from '@/server/store/database/expressions'
import { onlyFires } from '@/server/store/review/fires'
import { countRuns, type Dimensions } from '@/server/store/runs/count-runs'
import { joinSeries, SERIES_COLUMNS, within } from '@/server/store/runs/series-filter'
import { firstDraws, frontierOf, readPools, UNDONE_FIRES } from './pools'

export type LabelDimension = 'gateId' | 'repo' | 'persona' | 'agent' | 'version' | 'day'

function split(table: 'f' | 'FireCount'): Columns<Dimensions> {
  return { ...SERIES_COLUMNS, day: col(`${table}.day`) }
}

/** Whether a fire `f` comes before the first gap in its pool's order. */
const IS_UNBROKEN = eb('f.rank', '<=', coalesce(frontierOf(col('f.poolId')), col('f.rank')))

/** The fires that were last named one by one. A filter or a list of suspects takes a whole group out of the draw. */
const NAMED_FIRES = subquery('LabelEntry as named')
  .select('named.runSeq')
  .where(
    'named.actionId',
    'in',
    subquery('LabelAction').select('id').where('picked', 'in', ['hand', 'bulk']).where('filter', 'is', null),
  )
  .where(({ not, exists, selectFrom }) =>
    not(
      exists(
        selectFrom('LabelEntry')
          .select('actionId')
          .whereRef('LabelEntry.runSeq', '=', 'named.runSeq')
          .whereRef('LabelEntry.actionId', '>', 'named.actionId'),
      ),
    ),
  )

async function readStrays<By extends LabelDimension>(
  db: Store,
  filter: CountFilter,
  by: readonly By[],
  pools: readonly Pool[],
): Promise<(StrayCount & Pick<Dimensions, By>)[]> {
  const fires = subquery('Fire as f')
    .leftJoin('LabelAction', 'LabelAction.id', 'f.actionId')
    .select(['f.seriesId', 'f.day', 'f.poolId', 'f.label', 'at', onlyIf(IS_UNBROKEN, col('f.rank')).as('rank')])
    .where('f.runSeq', 'in', NAMED_FIRES.union(UNDONE_FIRES))
    .where(rowByRow(eb('f.sampled', '=', false).and('f.poolId', '>', 0)))
    .where(rowByRow(eb('f.label', '=', '').or('f.runSeq', 'in', NAMED_FIRES)))
    .where(rowByRow(within(db, filter, 'f')))
  const counts = joinSeries(db.sql.selectFrom(fires.as('f')), 'f.seriesId')
    .select(['poolId', 'label', 'at', 'rank', COUNT.as('fires')])
    .groupBy(['poolId', 'label', 'at', 'rank'])
  const strays = await rowsBy(counts, split('f'), by)
  if (strays.length === 0) return []
  const drawnAt = await firstDraws(db, pools)
  return strays.filter(({ poolId, at }) => at === null || at >= (drawnAt.get(poolId) ?? 0))
}

export async function readLabels<By extends LabelDimension = never>(
  db: Store,
  filter: CountFilter,
  by: readonly By[],
): Promise<Labels<Pick<Dimensions, By>>> {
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
  if (poolIds.length === 0) return { counts, sampled: [], strays: [], strata: new Map() }
  // A random label past a gap in the order, as undoing a bulk label leaves, speaks for nothing until the gap is filled.
  const unbroken = subquery('Fire as f')
    .selectAll()
    .where('sampled', '=', true)
    .where(within(db, filter, 'f'))
    .where(IS_UNBROKEN)
  const reached = joinSeries(db.sql.selectFrom(unbroken.as('f')), 'f.seriesId')
    .select(['poolId', 'label', COUNT.as('fires'), eb.fn.max('f.rank').as('reach')])
    .groupBy(['poolId', 'label'])
  const sampled = await rowsBy(reached, split('f'), by)
  const pools = await readPools(db, poolIds)
  const strays = sampled.length > 0 ? await readStrays(db, filter, by, pools) : []
  return { counts, sampled, strays, strata: stratify(pools, sampled) }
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

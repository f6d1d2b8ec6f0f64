import { sumBy, uniq } from 'es-toolkit'
import { sql } from 'kysely'
import type { DayRange } from '@/domain/days'
import { type Evidence, type FalsePositives, falsePositivesOf } from '@/domain/false-positives'
import { trendOf } from '@/domain/figures'
import type { CountFilter } from '@/domain/filter'
import { depthsOf, evidenceOf, type Labels, type Pool, type StrayCount, stratify } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import {
  COUNT,
  type Columns,
  type Condition,
  col,
  eb,
  onlyIf,
  rowByRow,
  rowsBy,
  subquery,
  total,
} from '@/server/store/database/expressions'
import { onlyFires, rememberLabels } from '@/server/store/review/fires'
import { countRuns, type Dimensions } from '@/server/store/runs/count-runs'
import { firesAsOf } from '@/server/store/runs/labels-as-of'
import { joinSeries, SERIES_COLUMNS, within } from '@/server/store/runs/series-filter'
import { lastLabelledBy, readPools, UNDONE_FIRES } from './pools'
import { repeatCounts } from './repeat-counts'

export type LabelDimension = 'gateId' | 'repo' | 'persona' | 'agent' | 'version' | 'day'

function split(table: 'f' | 'FireCount'): Columns<Dimensions> {
  return { ...SERIES_COLUMNS, day: col(`${table}.day`) }
}

/** Whether a fire `f` comes before the first gap in its pool's order. */
function isUnbroken(pools: readonly Pool[]): Condition {
  const cases = pools.map(
    ({ id, frontier }) => sql`WHEN ${id} THEN ${eb('f.rank', '<=', Math.min(frontier, Number.MAX_SAFE_INTEGER))}`,
  )
  return sql`CASE ${col('f.poolId')} ${sql.join(cases, sql` `)} END`
}

/** The fires that were last named one by one. A filter or a list of suspects takes a whole group out of the draw. */
function namedFires(before?: number) {
  const byName = subquery('LabelAction')
    .select('id')
    .where('picked', 'in', ['hand', 'bulk'])
    .where('filter', 'is', null)
  return lastLabelledBy(byName.$asScalar(), before)
}

/** The filter's moment, if anything was labelled or drawn since. Otherwise the labels as they stand are quicker to read. */
async function momentOf(db: Store, { labelledBefore }: CountFilter): Promise<number | undefined> {
  if (labelledBefore === undefined) return undefined
  const since = { gte: labelledBefore }
  const later =
    (await db.prisma.labelAction.findFirst({ where: { at: since } })) ??
    (await db.prisma.sample.findFirst({ where: { drawnAt: since } }))
  return later ? labelledBefore : undefined
}

async function readStrays<By extends LabelDimension>(
  db: Store,
  filter: CountFilter,
  by: readonly By[],
  pools: readonly (Pool & { drawnAt: number })[],
  before?: number,
): Promise<(StrayCount & Pick<Dimensions, By>)[]> {
  const named = namedFires(before)
  const fires = subquery(firesAsOf(before).as('f'))
    .leftJoin('LabelAction', 'LabelAction.id', 'f.actionId')
    .select(['f.seriesId', 'f.day', 'f.poolId', 'f.label', 'at', onlyIf(isUnbroken(pools), col('f.rank')).as('rank')])
    .where('f.runSeq', 'in', named.union(UNDONE_FIRES))
    .where(rowByRow(eb('f.sampled', '=', false).and('f.poolId', '>', 0)))
    .where(rowByRow(eb('f.label', '=', '').or('f.runSeq', 'in', named)))
    .where(rowByRow(within(db, filter, 'f')))
  const counts = joinSeries(db.sql.selectFrom(fires.as('f')), 'f.seriesId')
    .select(['poolId', 'label', 'at', 'rank', COUNT.as('fires')])
    .groupBy(['poolId', 'label', 'at', 'rank'])
  const drawnAt = new Map(pools.map((pool) => [pool.id, pool.drawnAt]))
  const strays = await rowsBy(counts, split('f'), by)
  return strays.filter(({ poolId, at }) => at === null || at >= (drawnAt.get(poolId) ?? 0))
}

/** They are shared: do not change them. */
export function readLabels<By extends LabelDimension = never>(db: Store, filter: CountFilter, by: readonly By[]) {
  return rememberLabels(db, ['labels', filter, by], () => countLabels(db, filter, by))
}

async function countLabels<By extends LabelDimension>(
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
  const before = await momentOf(db, filter)
  const oneEach = firesAsOf(before).select(sql.lit<number>(1).as('fires'))
  const rollup = before === undefined ? 'FireCount' : oneEach.as('FireCount')
  const bySeries = subquery(rollup as 'FireCount')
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
  const pools = await readPools(db, poolIds, before)
  // A random label past a gap in the order, as undoing a bulk label leaves, speaks for nothing until the gap is filled.
  const unbroken = subquery(firesAsOf(before).as('f'))
    .selectAll()
    .where('sampled', '=', true)
    .where(within(db, filter, 'f'))
    .where(isUnbroken(pools))
  const reached = joinSeries(db.sql.selectFrom(unbroken.as('f')), 'f.seriesId')
    .select(['poolId', 'label', COUNT.as('fires'), eb.fn.max('f.rank').as('reach')])
    .groupBy(['poolId', 'label'])
  const sampled = await rowsBy(reached, split('f'), by)
  const strays = sampled.length > 0 ? await readStrays(db, filter, by, pools, before) : []
  const strata = stratify(pools, sampled)
  const together = repeatCounts(db, within(db, filter, 'f'), depthsOf(pools, strata), before)
  const repeats = sampled.length > 0 ? await rowsBy(together, split('f'), by) : []
  return { counts, sampled, strays, repeats, strata }
}

/** When each version's first wrong fire in each repo was, however long before the range. */
export function firstWrongFires(db: Store, filter: CountFilter) {
  const wrong = subquery(firesAsOf(filter.labelledBefore).as('f'))
    .selectAll()
    .where('label', '=', 'wrong')
    .where(within(db, { ...filter, from: 0 }, 'f'))
  const first = joinSeries(db.sql.selectFrom(wrong.as('f')), 'f.seriesId').select(eb.fn.min('f.startedAt').as('at'))
  return rowsBy(first, split('f'), ['gateId', 'version', 'repo'])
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

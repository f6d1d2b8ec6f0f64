import { sql } from 'kysely'
import type { RepeatCount } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { COUNT, type Condition, col, eb, rowByRow, subquery } from '@/server/store/database/expressions'
import { ACTIONS_WITH_REPEATS } from '@/server/store/review/repeats'
import { firesAsOf } from '@/server/store/runs/labels-as-of'
import { joinSeries } from '@/server/store/runs/series-filter'
import { lastLabelledBy } from './pools'

/** Ranks have 48 bits. */
const PAST_EVERY_RANK = 2 ** 48

/** The query that counts the fires `f` that were judged together. `depths` is from `depthsOf`. */
export function repeatCounts(db: Store, among: Condition, depths: ReadonlyMap<number, number>, before?: number) {
  const cases = [...depths].map(
    ([id, rank]) => sql`WHEN ${sql.lit(id)} THEN ${sql.lit(Math.min(rank, PAST_EVERY_RANK))}`,
  )
  const depth = sql<number>`CASE ${col('f.poolId')} ${sql.join(cases, sql` `)} END`
  const isReached = eb('f.rank', '<', depth)
  const recurs = eb.exists(
    subquery('LabelEntry')
      .innerJoin('Fire', 'Fire.runSeq', 'LabelEntry.runSeq')
      .select('Fire.runSeq')
      .where('LabelEntry.actionId', '=', col('f.actionId'))
      .where(
        rowByRow(eb('Fire.runSeq', '<>', col('f.runSeq')).and('Fire.poolId', '>', 0).and('Fire.rank', '<', depth)),
      ),
  )
  const place = sql<RepeatCount['place']>`CASE
    WHEN ${col('f.sampled')} THEN CASE WHEN ${isReached} AND ${recurs} THEN 'card' ELSE 'lone card' END
    WHEN ${isReached} THEN 'reached' ELSE 'ahead' END`
  const fires = subquery(firesAsOf(before).as('f'))
    .select(['f.seriesId', 'f.day', 'f.poolId', 'f.label', 'f.rank', place.as('place')])
    .where('f.runSeq', 'in', lastLabelledBy(ACTIONS_WITH_REPEATS.$asScalar(), before))
    .where(rowByRow(eb('f.poolId', '>', 0).and(among)))
  return joinSeries(db.sql.selectFrom(fires.as('f')), 'f.seriesId')
    .select(['poolId', 'label', 'place', COUNT.as('fires'), eb.fn.max('f.rank').as('reach')])
    .groupBy(['poolId', 'label', 'place'])
}

import { sql } from 'kysely'
import { UNATTRIBUTED } from '@/core/vocabulary'
import { dayOf } from '@/domain/days'
import { type Params, parseRunFilter } from '@/domain/filter'
import { rangeParams } from '@/domain/links'
import { readPools } from '@/server/read/review/pools'
import type { Database, Store } from '@/server/store/database/database'
import { col, orElse, subquery } from '@/server/store/database/expressions'
import { changeFires, enrolFires, onlyFires } from '@/server/store/review/fires'
import { runsOf } from '@/server/store/runs/run-filter'
import { joinSeries } from '@/server/store/runs/series-filter'

/** A sample measures gates, and these fires are no gate's. */
const UNATTRIBUTED_SERIES = joinSeries(subquery('Series').select('Series.id'), 'Series.id').where(
  'g.name',
  '=',
  UNATTRIBUTED,
)

/** Puts these fires of one pool under a sample. The pool is split only if it has others. */
async function cover(tx: Store, sampleId: number, poolId: number, seqs: number[]): Promise<void> {
  const [pool] = await readPools(tx, [poolId])
  const data = { samples: JSON.stringify([...(pool?.samples ?? []), sampleId]) }
  if (pool && (await tx.prisma.fire.count({ where: { poolId } })) === seqs.length) {
    await tx.prisma.pool.update({ where: { id: poolId }, data })
    return
  }
  const { id } = await tx.prisma.pool.create({ data })
  await changeFires(tx, seqs, async (these) => {
    await tx.sql.updateTable('Fire').set({ poolId: id }).where(these).execute()
    if (!pool) await enrolFires(tx, seqs, id)
  })
}

/** Draws a sample over the fires that match now, and gives its id. Fires that arrive later are outside it. */
export function drawSample(db: Database, params: Params, now: number): Promise<number> {
  const filter = parseRunFilter(params, dayOf(now, db.zone))
  return db.write(async (tx) => {
    const data = { filter: JSON.stringify({ ...params, ...rangeParams(filter) }), drawnAt: now }
    const { id } = await tx.prisma.sample.create({ data })
    // One row for each pool is far quicker to fetch than one for each fire.
    const pool = orElse(col('f.poolId'), 0)
    const pools = await runsOf(tx, onlyFires(filter))
      .where('r.seriesId', 'not in', UNATTRIBUTED_SERIES)
      .leftJoin('Fire as f', 'f.runSeq', 'r.seq')
      .select([pool.as('poolId'), sql<string>`string_agg(CAST(${col('r.seq')} AS TEXT), ',')`.as('seqs')])
      .groupBy(pool)
      .execute()
    for (const { poolId, seqs } of pools) {
      const inOrder = seqs
        .split(',')
        .map(Number)
        .sort((a, b) => a - b)
      await cover(tx, id, poolId, inOrder)
    }
    await tx.prisma.fireCount.deleteMany({ where: { fires: 0 } })
    return id
  })
}

import { sql } from 'kysely'
import { dayOf } from '@/domain/days'
import { type Params, parseRunFilter } from '@/domain/filter'
import { rangeParams } from '@/domain/links'
import { readPools } from '@/server/read/review/pools'
import type { Database, Store } from '@/server/store/database/database'
import { col, orElse } from '@/server/store/database/expressions'
import { changeFires, enrolFires, NAMES_ITS_GATE, onlyFires } from '@/server/store/review/fires'
import { runsOf } from '@/server/store/runs/run-filter'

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
      .where(NAMES_ITS_GATE)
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
  }, 'review')
}

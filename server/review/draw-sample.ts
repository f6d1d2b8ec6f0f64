import sql from 'sql-template-tag'
import { dayOf } from '@/domain/days'
import { type Params, parseRunFilter } from '@/domain/filter'
import { rangeParams } from '@/domain/links'
import type { Database, Store } from '../database/database'
import { runsMatching } from '../queries/run-filter'
import { changeFires, enrolFires, onlyFires } from './fires'
import { readPools } from './pools'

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
    await tx.execute(sql`UPDATE "Fire" SET "poolId" = ${id} WHERE ${these}`)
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
    const pools = await tx.rows<{ poolId: number; seqs: string }>(sql`
      SELECT COALESCE(f."poolId", 0) AS "poolId", string_agg(CAST(r."seq" AS TEXT), ',') AS "seqs"
      FROM "Run" r LEFT JOIN "Fire" f ON f."runSeq" = r."seq" WHERE ${runsMatching(tx, onlyFires(filter))} GROUP BY 1`)
    for (const { poolId, seqs } of pools)
      await cover(
        tx,
        id,
        poolId,
        seqs
          .split(',')
          .map(Number)
          .sort((a, b) => a - b),
      )
    await tx.execute(sql`DELETE FROM "FireCount" WHERE "fires" = 0`)
    return id
  })
}

import type { Pool } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { col, first, listOf, subquery } from '@/server/store/database/expressions'
import { found } from '@/server/store/http-error'
import { firesAsOf } from '@/server/store/runs/labels-as-of'

/** The fires whose own label was undone. Each keeps its place in a sample, and is asked for again. */
export const UNDONE_FIRES = subquery('LabelAction')
  .select('runSeq')
  .where('undoneAt', 'is not', null)
  .where('fires', '=', 1)

/** As they stand, or stood before a moment. `drawnAt` is when a pool was first drawn over. */
export async function readPools(
  db: Store,
  ids: readonly number[],
  before?: number,
): Promise<(Pool & { drawnAt: number })[]> {
  const waiting = subquery(firesAsOf(before).as('Fire'))
    .select('rank')
    .where('poolId', '=', col('Pool.id'))
    .where('label', '=', '')
    .where('runSeq', 'not in', UNDONE_FIRES)
  const rows = await db.sql
    .selectFrom('Pool')
    .select(['id', 'samples', first(waiting.orderBy('rank')).as('frontier')])
    .where('id', 'in', listOf(db, ids))
    .execute()
  const draws = await db.prisma.sample.findMany({ where: { drawnAt: { lt: before } } })
  const times = new Map(draws.map(({ id, drawnAt }) => [id, drawnAt]))
  return rows.map(({ id, frontier, ...pool }) => {
    const samples = (JSON.parse(pool.samples) as number[]).filter((sample) => times.has(sample))
    return { id, samples, frontier: frontier ?? Infinity, drawnAt: times.get(samples[0] ?? 0) ?? 0 }
  })
}

/** The ids of the pools that make up a sample. */
export async function poolsOf(db: Store, sampleId: number): Promise<number[]> {
  found(await db.prisma.sample.findUnique({ where: { id: sampleId } }), 'sample')
  const pools = await db.prisma.pool.findMany({ where: { samples: { contains: String(sampleId) } } })
  return pools.filter(({ samples }) => JSON.parse(samples).includes(sampleId)).map(({ id }) => id)
}

import type { Expression } from 'kysely'
import type { Pool } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { col, first, listOf, subquery } from '@/server/store/database/expressions'
import { found } from '@/server/store/http-error'

/** The fires whose own label was undone. Each keeps its place in a sample, and is asked for again. */
export const UNDONE_FIRES = subquery('LabelAction')
  .select('runSeq')
  .where('undoneAt', 'is not', null)
  .where('fires', '=', 1)

/** The lowest rank among the fires of a pool that have not been asked for. */
export function frontierOf(poolId: Expression<number>) {
  const waiting = subquery('Fire').where('poolId', '=', poolId).where('label', '=', '')
  return first(waiting.select('rank').where('runSeq', 'not in', UNDONE_FIRES).orderBy('rank'))
}

export async function readPools(db: Store, ids: readonly number[]): Promise<Pool[]> {
  const rows = await db.sql
    .selectFrom('Pool')
    .select(['id', 'samples', frontierOf(col('Pool.id')).as('frontier')])
    .where('id', 'in', listOf(db, ids))
    .execute()
  return rows.map(({ id, samples, frontier }) => ({ id, samples: JSON.parse(samples), frontier: frontier ?? Infinity }))
}

/** When each pool was first drawn over. */
export async function firstDraws(db: Store, pools: readonly Pool[]): Promise<Map<number, number>> {
  const samples = await db.sql
    .selectFrom('Sample')
    .select(['id', 'drawnAt'])
    .where(
      'id',
      'in',
      listOf(
        db,
        pools.flatMap((pool) => pool.samples.slice(0, 1)),
      ),
    )
    .execute()
  const times = new Map(samples.map(({ id, drawnAt }) => [id, drawnAt]))
  return new Map(pools.map(({ id, samples: [sample = 0] }) => [id, times.get(sample) ?? 0]))
}

/** The ids of the pools that make up a sample. */
export async function poolsOf(db: Store, sampleId: number): Promise<number[]> {
  found(await db.prisma.sample.findUnique({ where: { id: sampleId } }), 'sample')
  const pools = await db.prisma.pool.findMany({ where: { samples: { contains: String(sampleId) } } })
  return pools.filter(({ samples }) => JSON.parse(samples).includes(sampleId)).map(({ id }) => id)
}

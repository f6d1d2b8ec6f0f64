import type { Expression } from 'kysely'
import type { Pool } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { col, eb, listOf, subquery } from '@/server/store/database/expressions'
import { found } from '@/server/store/http-error'

/** The lowest rank among a pool's unlabelled fires. */
export function frontierOf(poolId: Expression<number>) {
  return subquery('Fire')
    .select(eb.fn.min<number | null>('Fire.rank').as('rank'))
    .where('poolId', '=', poolId)
    .where('label', '=', '')
    .$asScalar()
}

export async function readPools(db: Store, ids: readonly number[]): Promise<Pool[]> {
  const rows = await db.sql
    .selectFrom('Pool')
    .select(['id', 'samples', frontierOf(col('Pool.id')).as('frontier')])
    .where('id', 'in', listOf(db, ids))
    .execute()
  return rows.map(({ id, samples, frontier }) => ({ id, samples: JSON.parse(samples), frontier: frontier ?? Infinity }))
}

/** The ids of the pools that make up a sample. */
export async function poolsOf(db: Store, sampleId: number): Promise<number[]> {
  found(await db.prisma.sample.findUnique({ where: { id: sampleId } }), 'sample')
  const pools = await db.prisma.pool.findMany({ where: { samples: { contains: String(sampleId) } } })
  return pools.filter(({ samples }) => JSON.parse(samples).includes(sampleId)).map(({ id }) => id)
}

import sql from 'sql-template-tag'
import type { Pool } from '@/domain/review/strata'
import { listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { found } from '../http/http-error'

export async function readPools(db: Store, ids: readonly number[]): Promise<Pool[]> {
  const rows = await db.rows<{ id: number; samples: string; frontier: number | null }>(sql`
    SELECT "id", "samples", (SELECT MIN("rank") FROM "Fire" WHERE "poolId" = "Pool"."id" AND "label" = '') AS "frontier"
    FROM "Pool" WHERE "id" IN ${listOf(db, ids)}`)
  return rows.map(({ id, samples, frontier }) => ({ id, samples: JSON.parse(samples), frontier: frontier ?? Infinity }))
}

/** The ids of the pools that make up a sample. */
export async function poolsOf(db: Store, sampleId: number): Promise<number[]> {
  found(await db.prisma.sample.findUnique({ where: { id: sampleId } }), 'sample')
  const pools = await db.rows<{ id: number; samples: string }>(
    sql`SELECT "id", "samples" FROM "Pool" WHERE "samples" LIKE ${`%${sampleId}%`}`,
  )
  return pools.filter(({ samples }) => JSON.parse(samples).includes(sampleId)).map(({ id }) => id)
}

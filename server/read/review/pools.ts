import { type Expression, sql } from 'kysely'
import type { Pool } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { col, eb, first, listOf, subquery } from '@/server/store/database/expressions'
import { found } from '@/server/store/http-error'
import { entriesAsOf, firesAsOf } from '@/server/store/runs/labels-as-of'

const UNDONE = subquery('LabelAction').where('undoneAt', 'is not', null)

/** The fires whose own label was undone, or their card's. Each keeps its place in a sample, and is asked for again. */
export const UNDONE_FIRES = subquery(
  UNDONE.select('runSeq')
    .where('fires', '=', 1)
    .union(subquery('LabelEntry').select('runSeq').where('actionId', 'in', UNDONE.select('id')))
    .as('undone'),
).select('runSeq')

/** The fires that have their label from one of these actions, and that no later one has touched. */
export function lastLabelledBy(actionIds: Expression<number>, before?: number) {
  const later = entriesAsOf(before)
    .where('runSeq', '=', sql.ref<number>('named.runSeq'))
    .where('actionId', '>', sql.ref<number>('named.actionId'))
  return subquery(entriesAsOf(before).as('named'))
    .select('named.runSeq')
    .where('named.actionId', 'in', actionIds)
    .where('named.label', 'is not', null)
    .where(eb.not(eb.exists(later)))
}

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

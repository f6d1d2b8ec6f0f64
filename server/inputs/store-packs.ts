import sql from 'sql-template-tag'
import { insertRows } from '../database/bulk'
import type { Store } from '../database/database'
import type { PlacedRun } from './place-runs'

/** Stores each distinct input once, and gives the id of each run's. */
export async function storeInputs(tx: Store, runs: readonly PlacedRun[]): Promise<number[]> {
  const distinct = new Map(runs.map(({ sessionId, input }) => [`${sessionId} ${input.hash}`, { sessionId, ...input }]))
  // The update returns the id of an input that is already here, and brings back one that had expired.
  const tail = sql`
    ON CONFLICT ("sessionId", "hash") DO UPDATE SET "body" = COALESCE("Input"."body", excluded."body")
    RETURNING "id", "sessionId", "hash"`
  const rows = await insertRows<{ id: number; sessionId: number; hash: string }>(tx, 'Input', [...distinct.values()], {
    tail,
    hex: ['body'],
  })
  const ids = new Map(rows.map(({ id, sessionId, hash }) => [`${sessionId} ${hash}`, id]))
  return runs.map(({ sessionId, input }) => ids.get(`${sessionId} ${input.hash}`) as number)
}

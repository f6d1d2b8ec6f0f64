import sql from 'sql-template-tag'
import { insertRows } from '../database/bulk'
import type { Store } from '../database/database'
import type { Pack } from './pack'

/** Stores each distinct pack once, and gives the ids of all in order. */
export async function storePacks(tx: Store, packs: readonly Pack[]): Promise<number[]> {
  const distinct = new Map(packs.map((pack) => [pack.hash, pack]))
  // A slow gate's run arrives after its neighbours', with the same input. The update also brings back what had expired.
  const tail = sql`
    ON CONFLICT ("hash") DO UPDATE SET "body" = excluded."body", "held" = excluded."held" RETURNING "id", "hash"`
  const rows = await insertRows<{ id: number; hash: string }>(tx, 'InputPack', [...distinct.values()], {
    tail,
    hex: ['body'],
  })
  const ids = new Map(rows.map(({ id, hash }) => [hash, id]))
  return packs.map(({ hash }) => ids.get(hash) as number)
}

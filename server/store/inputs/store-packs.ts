import type { Store } from '../database/database'
import { insertRows, replacing } from '../database/insert'
import type { Pack } from './pack'

/** Stores each distinct pack once, and gives the ids of all in order. */
export async function storePacks(tx: Store, packs: readonly Pack[]): Promise<number[]> {
  const distinct = new Map(packs.map((pack) => [pack.hash, pack]))
  // A slow gate's run arrives after its neighbours', with the same input. The update also brings back what had expired.
  const rows = await insertRows(tx, 'InputPack', [...distinct.values()], (insert) =>
    insert
      .onConflict((row) => row.column('hash').doUpdateSet(replacing('InputPack', 'body', 'held')))
      .returning(['id', 'hash']),
  )
  const ids = new Map(rows.map(({ id, hash }) => [hash, id]))
  return packs.map(({ hash }) => ids.get(hash) as number)
}

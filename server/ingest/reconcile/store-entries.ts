import type { Store } from '@/server/store/database/database'
import { insertRows, replacing } from '@/server/store/database/insert'
import { type EntryChange, type EntryRow, toRow } from '@/server/store/sessions/entry-row'
import { EntryCounter } from './entry-counter'

/** Writes entries, and moves every count from what they were to what they are. */
export async function storeEntries(tx: Store, changes: readonly EntryChange[]): Promise<void> {
  const rows = changes.map(({ after }) => toRow(after))
  if (!rows[0]) return
  const replaced = replacing('Entry', ...(Object.keys(rows[0]) as (keyof EntryRow)[]))
  await insertRows(tx, 'Entry', rows, (insert) => insert.onConflict((row) => row.column('id').doUpdateSet(replaced)))
  const tally = new EntryCounter(tx)
  for (const { before, after } of changes) {
    if (before) tally.add(before, -1)
    tally.add(after, 1)
  }
  await tally.store()
}

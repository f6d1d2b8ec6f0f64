import sql, { raw } from 'sql-template-tag'
import { insertRows } from '../database/bulk'
import type { Store } from '../database/database'
import { type StoredEntry, toRow } from './entry-row'
import { Tally } from './tally'

export interface EntryChange {
  before: StoredEntry | undefined
  after: StoredEntry
}

/** Writes entries, and moves every count from what they were to what they are. */
export async function storeEntries(tx: Store, changes: readonly EntryChange[]): Promise<void> {
  const rows = changes.map(({ after }) => toRow(after))
  if (!rows[0]) return
  const assignments = Object.keys(rows[0]).map((column) => `"${column}" = excluded."${column}"`)
  await insertRows(tx, 'Entry', rows, { tail: sql`ON CONFLICT ("id") DO UPDATE SET ${raw(assignments.join(', '))}` })
  const tally = new Tally(tx)
  for (const { before, after } of changes) {
    if (before) tally.add(before, -1)
    tally.add(after, 1)
  }
  await tally.store()
}

import sql from 'sql-template-tag'
import type { Store } from '../database/database'
import { type EntryRow, fromRow } from './entry-row'
import { Tally } from './tally'

const PAGE_ENTRIES = 10_000

/** Called after the rollups were emptied and refilled from the runs, as when the time zone has changed. */
export async function recountTranscripts(tx: Store): Promise<void> {
  await tx.execute(sql`DELETE FROM "Activity"`)
  await tx.execute(sql`DELETE FROM "Expectation"`)
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rows: (EntryRow & { seq: number })[] = await tx.rows(sql`
      SELECT * FROM "Entry" WHERE "seq" > ${after} ORDER BY "seq" LIMIT ${PAGE_ENTRIES}`)
    const tally = new Tally(tx)
    for (const row of rows) tally.addDaily(fromRow(row), 1)
    await tally.store()
    after = rows.at(-1)?.seq
  }
}

import sql from 'sql-template-tag'
import { type DayRange, spanOf } from '@/domain/days'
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

/** An expectation's first and last times cannot be taken back as its sums can, so they are found again. */
export async function recountExpectations(tx: Store, repoId: number, days: DayRange): Promise<void> {
  const { start, end } = spanOf(days, tx.zone)
  await tx.prisma.expectation.deleteMany({ where: { repoId, day: { gte: days.from, lte: days.to } } })
  const tally = new Tally(tx)
  for (const { id } of await tx.prisma.session.findMany({
    where: { startedAt: { lt: end }, endedAt: { gte: start } },
  })) {
    const rows = await tx.rows<EntryRow>(sql`
      SELECT * FROM "Entry" WHERE "sessionId" = ${id} AND "repoId" = ${repoId} AND "at" >= ${start} AND "at" < ${end}
        AND "firings" IS NOT NULL`)
    for (const row of rows) tally.addDaily(fromRow(row), 1)
  }
  await tally.storeExpectations()
}

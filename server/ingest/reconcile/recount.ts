import { type DayRange, spanOf } from '@/domain/days'
import type { Store } from '@/server/store/database/database'
import { col, during } from '@/server/store/database/expressions'
import type { Row } from '@/server/store/database/tables'
import { fromRow } from '@/server/store/sessions/entry-row'
import { EntryCounter } from './entry-counter'

const PAGE_ENTRIES = 10_000

/** Called after the rollups were emptied and refilled from the runs, as when the time zone has changed. */
export async function recountTranscripts(tx: Store): Promise<void> {
  await tx.prisma.activity.deleteMany()
  await tx.prisma.expectation.deleteMany()
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rows: Row<'Entry'>[] = await tx.sql
      .selectFrom('Entry')
      .selectAll()
      .where('seq', '>', after)
      .orderBy('seq')
      .limit(PAGE_ENTRIES)
      .execute()
    const tally = new EntryCounter(tx)
    for (const row of rows) tally.addDaily(fromRow(row), 1)
    await tally.store()
    after = rows.at(-1)?.seq
  }
}

/** An expectation's first and last times cannot be taken back as its sums can, so they are found again. */
export async function recountExpectations(tx: Store, repoId: number, days: DayRange): Promise<void> {
  const { start, end } = spanOf(days, tx.zone)
  await tx.prisma.expectation.deleteMany({ where: { repoId, day: { gte: days.from, lte: days.to } } })
  const tally = new EntryCounter(tx)
  for (const { id } of await tx.prisma.session.findMany({
    where: { startedAt: { lt: end }, endedAt: { gte: start } },
  })) {
    const rows = await tx.sql
      .selectFrom('Entry')
      .selectAll()
      .where('sessionId', '=', id)
      .where('repoId', '=', repoId)
      .where(during(col('Entry.at'), { start, end }))
      .where('firings', 'is not', null)
      .execute()
    for (const row of rows) tally.addDaily(fromRow(row), 1)
  }
  await tally.storeExpectations()
}

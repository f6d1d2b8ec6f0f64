import sql from 'sql-template-tag'
import { dayOf } from '@/domain/days'
import { type Statement, statementsOf } from '@/domain/notes/note'
import { insertRows, listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { Sums } from '../database/sums'
import type { PlacedRun } from '../ingest/place-runs'

type NoteRow = Statement & { runSeq: number; seriesId: number; startedAt: number }

async function addToNoteCounts(tx: Store, notes: readonly NoteRow[]): Promise<void> {
  const counts = new Sums()
  for (const { kind, name, limit, bin, seriesId, startedAt } of notes) {
    const counted = kind === 'bypass' ? name && 'reason' : name
    counts.add({ kind, day: dayOf(startedAt, tx.zone), seriesId, name: counted, limit, bin }, { runs: 1 })
  }
  await counts.addTo(tx, 'NoteCount')
}

/** Called in the ingest transaction with the runs that it has just stored. */
export async function recordNotes(tx: Store, runs: readonly PlacedRun[]): Promise<void> {
  const noted = new Map(runs.filter((run) => run.notes.length > 0).map((run) => [run.columns.id, run.notes]))
  if (noted.size === 0) return
  const stored = await tx.rows<Omit<NoteRow, keyof Statement> & { id: string }>(sql`
    SELECT "id", "seq" AS "runSeq", "seriesId", "startedAt" FROM "Run" WHERE "id" IN ${listOf(tx, [...noted.keys()])}`)
  const notes = stored.flatMap(({ id, ...run }) =>
    statementsOf(noted.get(id) ?? []).map((said) => ({ ...said, ...run })),
  )
  await insertRows(tx, 'Note', notes)
  await addToNoteCounts(tx, notes)
}

/** Counts the notes afresh, in the store's time zone. */
export async function recountNotes(tx: Store): Promise<void> {
  await tx.execute(sql`DELETE FROM "NoteCount"`)
  await addToNoteCounts(tx, await tx.rows(sql`SELECT * FROM "Note"`))
}

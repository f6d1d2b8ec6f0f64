import sql from 'sql-template-tag'
import { dayOf } from '@/domain/days'
import { groupBy } from '@/domain/group-by'
import { type Statement, statementsOf } from '@/domain/notes/note'
import { insertRows, listOf } from '../database/bulk'
import type { Store } from '../database/database'
import type { PlacedRun } from '../ingest/place-runs'

type NoteRow = Statement & { runSeq: number; seriesId: number; startedAt: number }

async function addToNoteCounts(tx: Store, notes: readonly NoteRow[]): Promise<void> {
  const cells = notes.map(({ kind, name, limit, bin, seriesId, startedAt }) => {
    const counted = kind === 'bypass' ? name && 'reason' : name
    return { kind, day: dayOf(startedAt, tx.zone), seriesId, name: counted, limit, bin }
  })
  const rows = [...groupBy(cells, (cell) => JSON.stringify(cell)).values()].map((same) => ({
    ...same[0],
    runs: same.length,
  }))
  const tail = sql`
    ON CONFLICT ("kind", "day", "seriesId", "name", "limit", "bin") DO UPDATE SET "runs" = "NoteCount"."runs" + excluded."runs"`
  await insertRows(tx, 'NoteCount', rows, { tail })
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

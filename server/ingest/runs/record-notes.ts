import type { Note } from '@/core/wire/run'
import { dayOf } from '@/domain/days'
import { type Statement, statementsOf } from '@/domain/notes/note'
import type { Store } from '@/server/store/database/database'
import { listOf } from '@/server/store/database/expressions'
import { insertRows } from '@/server/store/database/insert'
import { TableSums } from '@/server/store/database/sums'
import type { LinkedRun } from '../link/link-runs'

type NotedRunRow = { runSeq: number; seriesId: number; startedAt: number }
type NoteRow = Statement & NotedRunRow

async function addToNoteCounts(tx: Store, notes: readonly NoteRow[], sign = 1): Promise<void> {
  const counts = new TableSums('NoteCount')
  for (const { kind, name, limit, bin, seriesId, startedAt } of notes) {
    const counted = kind === 'bypass' ? name && 'reason' : name
    counts.add({ kind, day: dayOf(startedAt, tx.zone), seriesId, name: counted, limit, bin }, { runs: sign })
  }
  await counts.addTo(tx)
}

export async function addNotes(tx: Store, runs: readonly (NotedRunRow & { notes: Note[] })[]): Promise<void> {
  const rows = runs.flatMap(({ notes, ...run }) => statementsOf(notes).map((said) => ({ ...said, ...run })))
  await insertRows(tx, 'Note', rows)
  await addToNoteCounts(tx, rows)
}

export async function removeNotes(tx: Store, runSeqs: readonly number[]): Promise<void> {
  const rows = await tx.sql.deleteFrom('Note').where('runSeq', 'in', listOf(tx, runSeqs)).returningAll().execute()
  if (rows.length === 0) return
  await addToNoteCounts(tx, rows, -1)
  await tx.prisma.noteCount.deleteMany({ where: { runs: 0 } })
}

/** Called in the ingest transaction with the runs that it has just stored. */
export async function recordNotes(tx: Store, runs: readonly LinkedRun[]): Promise<void> {
  const noted = new Map(runs.filter((run) => run.notes.length > 0).map((run) => [run.columns.id, run.notes]))
  if (noted.size === 0) return
  const stored = await tx.sql
    .selectFrom('Run')
    .select(['id', 'seq as runSeq', 'seriesId', 'startedAt'])
    .where('id', 'in', listOf(tx, [...noted.keys()]))
    .execute()
  await addNotes(
    tx,
    stored.map(({ id, ...run }) => ({ ...run, notes: noted.get(id) ?? [] })),
  )
}

/** Counts the notes afresh, in the store's time zone. */
export async function recountNotes(tx: Store): Promise<void> {
  await tx.prisma.noteCount.deleteMany()
  await addToNoteCounts(tx, await tx.sql.selectFrom('Note').selectAll().execute())
}

import { groupBy } from '@/core/group-by'
import { spanOf } from '@/domain/days'
import type { CountFilter, NoteKind, RunFilter } from '@/domain/filter'
import type { NotedRun } from '@/domain/notes/note'
import type { Store } from '@/server/store/database/database'
import { allOf, col, during, listOf, subquery } from '@/server/store/database/expressions'
import { enforcedMatching, narrowsSeries, seriesMatching } from '@/server/store/runs/series-filter'
import { listRuns } from '../runs/runs'

/** The rows of "Note" of one kind within a filter. */
export function notesMatching(db: Store, filter: CountFilter, kind: NoteKind) {
  const notes = subquery('Note')
    .selectAll()
    .where('kind', '=', kind)
    .where(during(col('Note.startedAt'), spanOf(filter, db.zone)))
  return narrowsSeries(db, filter)
    ? notes.where('seriesId', 'in', seriesMatching(db, filter))
    : notes.where(allOf([enforcedMatching(filter, col('Note.seriesId'))]))
}

/** A page of the runs that wrote one kind of note, newest first. */
export async function listNoted(
  db: Store,
  filter: RunFilter,
  kind: NoteKind,
  page: { limit: number; cursor?: string },
): Promise<{ runs: NotedRun[]; next: string | null }> {
  const { runs, next } = await listRuns(db, { ...filter, note: kind }, page)
  const ids = runs.map(({ id }) => id)
  // SQLite keeps the order of a cross join. Left to choose, it reads every note of the kind.
  const notes = await db.sql
    .selectFrom('Run as r')
    .crossJoin('Note')
    .select(['r.id', 'name'])
    .where('r.id', 'in', listOf(db, ids))
    .whereRef('runSeq', '=', 'r.seq')
    .where('kind', '=', kind)
    .orderBy('name')
    .execute()
  const byRun = groupBy(notes, ({ id }) => id)
  const saidBy = (id: string): string => (byRun.get(id) ?? []).map(({ name }) => name).join(', ')
  return { runs: runs.map((run) => ({ ...run, said: saidBy(run.id) })), next }
}

export async function notedRuns(db: Store, filter: RunFilter, kind: NoteKind, limit: number): Promise<NotedRun[]> {
  return (await listNoted(db, filter, kind, { limit })).runs
}

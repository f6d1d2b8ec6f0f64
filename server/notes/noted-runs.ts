import sql, { type Sql } from 'sql-template-tag'
import { spanOf } from '@/domain/days'
import type { CountFilter, NoteKind, RunFilter } from '@/domain/filter'
import type { NotedRun } from '@/domain/notes/note'
import { groupBy } from '@/hooks-client/protocol/group-by'
import { allOf, listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { listRuns } from '../queries/runs'
import { narrowsSeries, seriesMatching } from '../queries/series-filter'

/** The rows of "Note" of one kind within a filter. */
export function notesMatching(db: Store, filter: CountFilter, kind: NoteKind): Sql {
  const { start, end } = spanOf(filter, db.zone)
  return sql`SELECT * FROM "Note" WHERE ${allOf([
    sql`"kind" = ${kind} AND "startedAt" >= ${start} AND "startedAt" < ${end}`,
    narrowsSeries(db, filter) && sql`"seriesId" IN ${seriesMatching(db, filter)}`,
  ])}`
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
  const notes = await db.rows<{ id: string; name: string }>(sql`
    SELECT r."id", note."name" FROM "Run" r CROSS JOIN "Note" note
    WHERE r."id" IN ${listOf(db, ids)} AND note."runSeq" = r."seq" AND note."kind" = ${kind} ORDER BY 2`)
  const byRun = groupBy(notes, ({ id }) => id)
  const saidBy = (id: string): string => (byRun.get(id) ?? []).map(({ name }) => name).join(', ')
  return { runs: runs.map((run) => ({ ...run, said: saidBy(run.id) })), next }
}

export async function notedRuns(db: Store, filter: RunFilter, kind: NoteKind, limit: number): Promise<NotedRun[]> {
  return (await listNoted(db, filter, kind, { limit })).runs
}

import type { Sql } from 'sql-template-tag'
import sql from 'sql-template-tag'
import { spanOf } from '@/domain/days'
import type { CountFilter, NoteKind } from '@/domain/filter'
import type { RunSummary } from '@/domain/run'
import { allOf } from '../database/bulk'
import type { Store } from '../database/database'
import { RUN_COLUMNS, RUN_JOINS } from '../queries/runs'
import { narrowsSeries, seriesMatching } from '../queries/series-filter'

/** A run, with its bypass's reason or the persona that it handed to. */
export type NotedRun = RunSummary & { said: string }

/** The rows of "Note" of one kind within a filter. */
export function notesMatching(db: Store, filter: CountFilter, kind: NoteKind): Sql {
  const { start, end } = spanOf(filter, db.zone)
  return sql`SELECT * FROM "Note" WHERE ${allOf([
    sql`"kind" = ${kind} AND "startedAt" >= ${start} AND "startedAt" < ${end}`,
    narrowsSeries(db, filter) && sql`"seriesId" IN ${seriesMatching(db, filter)}`,
  ])}`
}

/** The latest runs that wrote one kind of note. */
export function notedRuns(db: Store, filter: CountFilter, kind: NoteKind, limit: number): Promise<NotedRun[]> {
  return db.rows(sql`
    SELECT ${RUN_COLUMNS}, note."name" AS "said"
    FROM (${notesMatching(db, filter, kind)} ORDER BY "startedAt" DESC LIMIT ${limit}) note
      JOIN "Run" r ON r."seq" = note."runSeq" ${RUN_JOINS}
    ORDER BY r."startedAt" DESC, r."seq" DESC`)
}

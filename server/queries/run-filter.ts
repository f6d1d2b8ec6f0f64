import sql, { join, raw, type Sql } from 'sql-template-tag'
import { spanOf } from '@/domain/days'
import { NOTE_KINDS, type RunFilter } from '@/domain/filter'
import { LABELS } from '@/hooks-client/protocol/vocabulary'
import { allOf, containing, listOf, lookedUpIn, rowByRow } from '../database/bulk'
import type { Store } from '../database/database'
import { narrowsSeries, seriesMatching } from './series-filter'

/** A pass has no search text of its own, and is found by its subject. */
const SEARCHED = sql`COALESCE(r."search", lower(r."subject"))`

function labelled(label: NonNullable<RunFilter['label']>, start: number, end: number): Sql {
  if (label === 'none') return sql`NOT EXISTS (SELECT 1 FROM "Fire" WHERE "runSeq" = r."seq" AND "label" <> '')`
  const labels = join(label === 'any' ? [...LABELS] : [label])
  return sql`r."seq" IN (
    SELECT "runSeq" FROM "Fire" WHERE "label" IN (${labels}) AND "startedAt" >= ${start} AND "startedAt" < ${end})`
}

function noting({ note, noted }: RunFilter, start: number, end: number): Sql {
  return sql`r."seq" IN (SELECT "runSeq" FROM "Note" WHERE ${allOf([
    sql`"kind" IN (${join(note ? [note] : [...NOTE_KINDS])}) AND "startedAt" >= ${start} AND "startedAt" < ${end}`,
    noted !== undefined && sql`"name" = ${noted}`,
  ])})`
}

function conditionOf(db: Store, filter: RunFilter, amongSeries: (series: Sql) => Sql): Sql {
  const { start, end } = spanOf(filter, db.zone)
  const { session, reason, search, label, tools, shape, note, noted } = filter
  // Adding 0 keeps the planner off the series index where a session's own is far narrower.
  const series = raw(session === undefined ? 'r."seriesId"' : 'r."seriesId" + 0')
  return allOf([
    sql`r."startedAt" >= ${start} AND r."startedAt" < ${end}`,
    narrowsSeries(db, filter) && sql`${series} ${amongSeries(seriesMatching(db, filter))}`,
    session !== undefined && sql`r."sessionId" = (SELECT "id" FROM "Session" WHERE "key" = ${session})`,
    reason !== undefined && sql`r."reason" = ${reason}`,
    search !== undefined && containing(db, SEARCHED, search.toLowerCase()),
    label && labelled(label, start, end),
    tools && sql`${series} IN (SELECT "id" FROM "Series" WHERE "tool" IN ${listOf(db, tools)})`,
    shape !== undefined && sql`r."shape" = ${shape}`,
    (note ?? noted) !== undefined && noting(filter, start, end),
  ])
}

/** The condition on a "Run" named `r` that a filter makes. */
export function runsMatching(db: Store, filter: RunFilter): Sql {
  return conditionOf(db, filter, (series) => lookedUpIn(db, series))
}

/** The same, for runs that are picked some other way. */
export function runsPassing(db: Store, filter: RunFilter): Sql {
  return rowByRow(conditionOf(db, filter, (series) => sql`IN ${series}`))
}

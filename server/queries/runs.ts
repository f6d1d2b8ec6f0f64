import sql, { join, raw, type Sql } from 'sql-template-tag'
import { spanOf } from '@/domain/days'
import { NOTE_KINDS, type RunFilter } from '@/domain/filter'
import type { RunSummary } from '@/domain/run'
import { UserError } from '@/hooks-client/protocol/user-error'
import { LABELS } from '@/hooks-client/protocol/vocabulary'
import { allOf, containing, listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { countRuns } from './count-runs'
import { narrowsSeries, PERSONA, SERIES_JOINS, seriesMatching } from './series-filter'

/** A `RunSummary`, from a "Run" named `r` that is followed by `RUN_JOINS`. */
export const RUN_COLUMNS = sql`
  r."id", g."id" AS "gateId", g."name" AS "gate", h."event", s."verdict", NULLIF(s."fault", '') AS "fault", r."reason",
  r."subject", NULLIF(s."tool", '') AS "tool", n."key" AS "session", p."name" AS "repo", ${PERSONA} AS "persona",
  r."agentType", NULLIF(s."version", '') AS "version", s."source", r."startedAt", r."durationMs",
  (SELECT NULLIF("label", '') FROM "Fire" WHERE "runSeq" = r."seq") AS "label"`

export const RUN_JOINS = sql`
  JOIN "Series" s ON s."id" = r."seriesId" ${SERIES_JOINS} LEFT JOIN "Session" n ON n."id" = r."sessionId"`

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

/** The condition on a "Run" named `r` that a filter makes. */
export function runsMatching(db: Store, filter: RunFilter): Sql {
  const { start, end } = spanOf(filter, db.zone)
  const { session, reason, search, label, tools, shape, note, noted } = filter
  // Adding 0 keeps the planner off the series index where a session's own is far narrower.
  const series = raw(session === undefined ? 'r."seriesId"' : 'r."seriesId" + 0')
  return allOf([
    sql`r."startedAt" >= ${start} AND r."startedAt" < ${end}`,
    narrowsSeries(db, filter) && sql`${series} IN ${seriesMatching(db, filter)}`,
    session !== undefined && sql`r."sessionId" = (SELECT "id" FROM "Session" WHERE "key" = ${session})`,
    reason !== undefined && sql`r."reason" = ${reason}`,
    search !== undefined && containing(db, SEARCHED, search.toLowerCase()),
    label && labelled(label, start, end),
    tools && sql`${series} IN (SELECT "id" FROM "Series" WHERE "tool" IN ${listOf(db, tools)})`,
    shape !== undefined && sql`r."shape" = ${shape}`,
    (note ?? noted) !== undefined && noting(filter, start, end),
  ])
}

// Parallel hooks start in the same millisecond, so the time alone cannot mark a place in the list.
function parseCursor(cursor: string): { startedAt: number; seq: number } {
  const [, startedAt, seq] = /^(\d{1,15})-(\d{1,10})$/.exec(cursor) ?? []
  if (!seq) throw new UserError('cursor: expected the `next` of an earlier page')
  return { startedAt: Number(startedAt), seq: Math.min(Number(seq), 2 ** 31 - 1) }
}

export interface RunPage {
  runs: RunSummary[]
  /** The cursor of the following page, or null on the last. */
  next: string | null
}

/** Newest first. */
export async function listRuns(
  db: Store,
  filter: RunFilter,
  { limit, cursor }: { limit: number; cursor?: string },
): Promise<RunPage> {
  const after = cursor === undefined ? undefined : parseCursor(cursor)
  const where = allOf([
    after &&
      sql`r."startedAt" <= ${after.startedAt} AND (r."startedAt" < ${after.startedAt} OR r."seq" < ${after.seq})`,
    runsMatching(db, filter),
  ])
  const newestFirst = sql`ORDER BY r."startedAt" DESC, r."seq" DESC`
  const rows = await db.rows<RunSummary & { seq: number }>(sql`
    SELECT r."seq", ${RUN_COLUMNS} FROM "Run" r ${RUN_JOINS}
    WHERE r."seq" IN (SELECT r."seq" FROM "Run" r WHERE ${where} ${newestFirst} LIMIT ${limit + 1}) ${newestFirst}`)
  const last = rows.length > limit ? rows[limit - 1] : undefined
  return {
    runs: rows.slice(0, limit).map(({ seq: _, ...run }) => run),
    next: last ? `${last.startedAt}-${last.seq}` : null,
  }
}

/** How many runs a list holds, and how many more are only estimated and so are not in it. */
export async function countListed(db: Store, filter: RunFilter): Promise<{ listed: number; estimated: number }> {
  const { session, reason, search, label, tools, shape, note, noted } = filter
  if ((session ?? reason ?? search ?? label ?? tools ?? shape ?? note ?? noted) === undefined) {
    const [total = { runs: 0, estimated: 0 }] = await countRuns(db, filter, [])
    return { listed: total.runs - total.estimated, estimated: total.estimated }
  }
  const [total] = await db.rows<{ runs: number }>(
    sql`SELECT COUNT(*) AS "runs" FROM "Run" r WHERE ${runsMatching(db, filter)}`,
  )
  return { listed: total?.runs ?? 0, estimated: 0 }
}

import sql, { type Sql } from 'sql-template-tag'
import type { RunFilter } from '@/domain/filter'
import type { RunSummary } from '@/domain/run'
import { UserError } from '@/hooks-client/protocol/user-error'
import { allOf } from '../database/bulk'
import type { Store } from '../database/database'
import { countRuns } from './count-runs'
import { runsMatching, runsPassing } from './run-filter'
import { narrowsSeries, PERSONA, SERIES_JOINS } from './series-filter'

/** A `RunSummary`, from a "Run" named `r` that is followed by `RUN_JOINS`. */
export const RUN_COLUMNS = sql`
  r."id", g."id" AS "gateId", g."name" AS "gate", h."event", s."verdict", NULLIF(s."fault", '') AS "fault", r."reason",
  r."subject", NULLIF(s."tool", '') AS "tool", n."key" AS "session", p."name" AS "repo", ${PERSONA} AS "persona",
  r."agentType", NULLIF(s."version", '') AS "version", s."source", r."startedAt", r."durationMs",
  (SELECT NULLIF("label", '') FROM "Fire" WHERE "runSeq" = r."seq") AS "label"`

export const RUN_JOINS = sql`
  JOIN "Series" s ON s."id" = r."seriesId" ${SERIES_JOINS} LEFT JOIN "Session" n ON n."id" = r."sessionId"`

/** Parallel hooks start in the same millisecond, so the time alone cannot mark a place in the list. */
export interface RunPlace {
  startedAt: number
  seq: number
}

function parseCursor(cursor: string): RunPlace {
  const [, startedAt, seq] = /^(\d{1,15})-(\d{1,10})$/.exec(cursor) ?? []
  if (!seq) throw new UserError('cursor: expected the `next` of an earlier page')
  return { startedAt: Number(startedAt), seq: Math.min(Number(seq), 2 ** 31 - 1) }
}

export interface RunPage {
  runs: RunSummary[]
  /** The cursor of the following page, or null on the last. */
  next: string | null
}

export const NEWEST_FIRST = sql`ORDER BY r."startedAt" DESC, r."seq" DESC`

export function olderThan({ startedAt, seq }: RunPlace): Sql {
  return sql`r."startedAt" <= ${startedAt} AND (r."startedAt" < ${startedAt} OR r."seq" < ${seq})`
}

/** A filter that matches a page within this many runs is a common one. */
const LATEST_RUNS = 10_000

async function newestMatching(
  db: Store,
  filter: RunFilter,
  count: number,
  older?: Sql,
): Promise<(RunSummary & RunPlace)[]> {
  const read = (picked: Sql): Promise<(RunSummary & RunPlace)[]> =>
    db.rows(sql`
      SELECT r."seq", ${RUN_COLUMNS} FROM "Run" r ${RUN_JOINS} WHERE r."seq" IN (${picked} LIMIT ${count}) ${NEWEST_FIRST}`)
  const matching = sql`SELECT r."seq" FROM "Run" r WHERE ${allOf([older, runsMatching(db, filter)])}`
  if (db.dialect === 'sqlite' || !narrowsSeries(db, filter)) return read(sql`${matching} ${NEWEST_FIRST}`)

  // SQLite stops reading each series once it is past the page; PostgreSQL reads all of each, or else all runs by time.
  // So it is tried on the latest runs, and then, by an order that no index gives, made to go by series.
  const { from, to, session } = filter
  const latest = sql`
    SELECT * FROM "Run" r WHERE ${allOf([older, runsMatching(db, { from, to, session })])} ${NEWEST_FIRST} LIMIT ${LATEST_RUNS}`
  const common = await read(sql`SELECT r."seq" FROM (${latest}) r WHERE ${runsPassing(db, filter)} ${NEWEST_FIRST}`)
  return common.length === count ? common : read(sql`${matching} ORDER BY r."startedAt" + 0 DESC, r."seq" DESC`)
}

/** Newest first. */
export async function listRuns(
  db: Store,
  filter: RunFilter,
  { limit, cursor }: { limit: number; cursor?: string },
): Promise<RunPage> {
  const rows = await newestMatching(
    db,
    filter,
    limit + 1,
    cursor === undefined ? undefined : olderThan(parseCursor(cursor)),
  )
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

import sql, { type Sql } from 'sql-template-tag'
import { spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import type { Session, SessionSummary } from '@/domain/sessions/session'
import { groupBy, sumBy } from '@/hooks-client/protocol/group-by'
import { isFailure, isFire, type Verdict } from '@/hooks-client/protocol/vocabulary'
import { allOf, listOf, lookedUpIn } from '../database/bulk'
import type { Store } from '../database/database'
import { placeMatching } from '../queries/place-filter'
import { PERSONA } from '../queries/series-filter'

export const PAGE_SESSIONS = 30

const BLOCK_SERIES = sql`(SELECT "id" FROM "Series" WHERE "grain" = 'full' AND "verdict" = 'block')`

export function sessionsWhere(db: Store, condition: Sql, tail = sql``): Promise<Session[]> {
  return db.rows(sql`
    SELECT s."id", s."key", p."name" AS "repo", p."key" AS "root", ${PERSONA} AS "persona", s."model", s."startedAt", s."endedAt"
    FROM "Session" s JOIN "Repo" p ON p."id" = s."repoId" WHERE ${condition} ${tail}`)
}

export async function findSession(db: Store, key: string): Promise<Session | undefined> {
  return key.includes('\0') ? undefined : (await sessionsWhere(db, sql`s."key" = ${key}`))[0]
}

/** The condition for `sessionsWhere` that picks those active in a range and, if asked, blocked in it. */
export function sessionsMatching(db: Store, filter: Filter, blocked = false): Sql {
  const { start, end } = spanOf(filter, db.zone)
  return allOf([
    sql`s."endedAt" >= ${start} AND s."startedAt" < ${end}`,
    placeMatching(filter),
    blocked &&
      sql`s."id" IN (SELECT "sessionId" FROM "Run" WHERE "startedAt" >= ${start} AND "startedAt" < ${end}
        AND "seriesId" ${lookedUpIn(db, BLOCK_SERIES)})`,
  ])
}

export interface SessionList {
  sessions: SessionSummary[]
  hasMore: boolean
}

/** The sessions that were active in a range, the latest first. */
export async function listSessions(
  db: Store,
  filter: Filter,
  { page = 1, blocked = false } = {},
): Promise<SessionList> {
  const tail = sql`ORDER BY s."endedAt" DESC, s."id" DESC LIMIT ${PAGE_SESSIONS + 1} OFFSET ${(page - 1) * PAGE_SESSIONS}`
  const found = await sessionsWhere(db, sessionsMatching(db, filter, blocked), tail)
  return { sessions: await summarise(db, found.slice(0, PAGE_SESSIONS)), hasMore: found.length > PAGE_SESSIONS }
}

export async function summarise(db: Store, sessions: Session[]): Promise<SessionSummary[]> {
  const ids = listOf(
    db,
    sessions.map(({ id }) => id),
  )
  const counts = await db.rows<{ sessionId: number; verdict: Verdict; runs: number; injectedChars: number }>(sql`
    SELECT r."sessionId", s."verdict", COUNT(*) AS "runs", CAST(SUM(r."injectedChars") AS BIGINT) AS "injectedChars"
    FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId" + 0 WHERE r."sessionId" IN ${ids} GROUP BY 1, 2`)
  const extras = await db.rows<{ id: number; title: string | null; tokens: number | null }>(sql`
    SELECT n."id",
      COALESCE(
        (SELECT e."text" FROM "Entry" e WHERE e."sessionId" = n."id" AND e."kind" = 'prompt' AND e."agentId" IS NULL
          AND e."text" <> '' ORDER BY e."until" LIMIT 1),
        (SELECT r."subject" FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId" + 0 JOIN "Handler" h ON h."id" = s."handlerId"
          WHERE r."sessionId" = n."id" AND h."event" = 'UserPromptSubmit' ORDER BY r."startedAt" LIMIT 1)) AS "title",
      (SELECT SUM("inputTokens" + "cacheReadTokens" + "cacheWriteTokens" + "outputTokens") FROM "Usage" u
        WHERE u."sessionId" = n."id") AS "tokens"
    FROM "Session" n WHERE n."id" IN ${ids}`)
  const bySession = groupBy(counts, ({ sessionId }) => sessionId)
  return sessions.map((session) => {
    const rows = bySession.get(session.id) ?? []
    const runsWith = (test: (verdict: Verdict) => boolean) =>
      sumBy(rows, ({ verdict, runs }) => (test(verdict) ? runs : 0))
    const { title = null, tokens = null } = extras.find(({ id }) => id === session.id) ?? {}
    return {
      ...session,
      title,
      tokens,
      runs: runsWith(() => true),
      fires: runsWith(isFire),
      blocks: runsWith((verdict) => verdict === 'block'),
      failures: runsWith(isFailure),
      injectedChars: sumBy(rows, ({ injectedChars }) => injectedChars),
    }
  })
}

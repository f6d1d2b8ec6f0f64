import sql from 'sql-template-tag'
import {
  type ComparisonParams,
  compareSessions,
  type GradedSession,
  type SessionComparison,
} from '@/domain/compare/comparison'
import type { Filter } from '@/domain/filter'
import { groupBy } from '@/hooks-client/protocol/group-by'
import { allOf, listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { findGate } from '../gates/find-gate'
import { countRuns } from '../queries/count-runs'
import { sessionsMatching } from '../sessions/sessions'
import { estimatedPresence, recordedPresence } from './gate-presence'

export const MOST_SESSIONS = 2000

type SessionRow = Pick<GradedSession, 'model' | 'inputTokens'> & { id: number; key: string; spanMs: number }

function latestSessions(db: Store, filter: Filter, repos: string[] | undefined): Promise<SessionRow[]> {
  const where = allOf([sessionsMatching(db, filter), repos && sql`p."name" IN ${listOf(db, repos)}`])
  // A hook and a transcript may spell one model differently, so the transcript's word comes first.
  return db.rows(sql`
    SELECT n."id", n."key", n."endedAt" - n."startedAt" AS "spanMs",
      COALESCE((SELECT e."model" FROM "Entry" e WHERE e."sessionId" = n."id" AND e."agentId" IS NULL AND e."model" IS NOT NULL
        ORDER BY e."until" LIMIT 1), n."model") AS "model",
      (SELECT CAST(SUM("inputTokens" + "cacheReadTokens" + "cacheWriteTokens") AS BIGINT) FROM "Usage" WHERE "sessionId" = n."id") AS "inputTokens"
    FROM (
      SELECT s.* FROM "Session" s JOIN "Repo" p ON p."id" = s."repoId" WHERE ${where}
      ORDER BY s."endedAt" DESC, s."id" DESC LIMIT ${MOST_SESSIONS + 1}
    ) n ORDER BY n."endedAt" DESC, n."id" DESC`)
}

async function outcomesOf(db: Store, keys: string[]): Promise<Map<string, GradedSession['outcomes']>> {
  const rows = await db.rows<{ sessionKey: string; check: string; passed: boolean }>(sql`
    SELECT "sessionKey", "check", "passed" FROM "Outcome" WHERE "sessionKey" IN ${listOf(db, keys)}`)
  return groupBy(rows, (row) => row.sessionKey)
}

export async function loadComparison(
  db: Store,
  filter: Filter,
  { gateId, a, b, among }: ComparisonParams,
): Promise<SessionComparison> {
  const gate = await findGate(db, gateId)
  const places = await countRuns(db, { ...filter, gateIds: [gateId] }, ['repo'])
  const latest = await latestSessions(db, filter, among === 'all-repos' ? undefined : places.map(({ repo }) => repo))
  const rows = latest.slice(0, MOST_SESSIONS)
  const ids = rows.map(({ id }) => id)
  const recorded = await recordedPresence(db, gateId, ids)
  const estimated = places.some((place) => place.estimated > 0)
    ? await estimatedPresence(
        db,
        gateId,
        ids.filter((id) => !recorded.has(id)),
      )
    : new Set()
  const outcomes = await outcomesOf(
    db,
    rows.map(({ key }) => key),
  )
  const sessions = rows.map(
    ({ id, key, model, inputTokens, spanMs }): GradedSession => ({
      model,
      inputTokens,
      // Without a transcript, the span is only that of the hooks which happened to run.
      durationMs: inputTokens === null ? null : spanMs,
      outcomes: outcomes.get(key) ?? [],
      ...(recorded.get(id) ?? { versions: estimated.has(id) ? [''] : [], fired: false }),
    }),
  )
  return {
    gateId,
    gate: gate.name,
    a,
    b,
    truncated: latest.length > rows.length,
    passesUnknown: places.some((place) => place.partialRuns > 0),
    models: compareSessions(sessions, a, b),
  }
}

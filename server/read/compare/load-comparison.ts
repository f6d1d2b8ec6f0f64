import { sql } from 'kysely'
import { groupBy } from '@/core/group-by'
import {
  type ComparisonParams,
  compareSessions,
  type GradedSession,
  type SessionComparison,
} from '@/domain/compare/comparison'
import type { Filter } from '@/domain/filter'
import type { Store } from '@/server/store/database/database'
import { allOf, COUNT, coalesce, col, eb, first, listOf, lookUp, subquery } from '@/server/store/database/expressions'
import { findGate } from '@/server/store/gates'
import { countRuns } from '@/server/store/runs/count-runs'
import { sessionRuns } from '@/server/store/runs/run-filter'
import { MAIN_ENTRIES, sessionsIn, tokensOf } from '../sessions/sessions'
import { estimatedPresence, firstSeen, recordedPresence } from './gate-presence'

export const MOST_SESSIONS = 2000

function latestSessions(db: Store, filter: Filter, repos: string[] | undefined) {
  // A session is judged by the gates of the repo that it began in.
  const latest = sessionsIn(db, filter)
    .where(allOf([filter.repo !== undefined && eb('p.name', '=', filter.repo)]))
    .where(allOf([repos && eb('p.name', 'in', listOf(db, repos))]))
    .limit(MOST_SESSIONS + 1)
  // A hook and a transcript may spell one model differently, so the transcript's word comes first.
  const model = coalesce(first(MAIN_ENTRIES.select('model').where('model', 'is not', null)), col('n.model'))
  return db.sql
    .selectFrom(latest.as('n'))
    .select(['id', 'key', 'repo', 'endedAt', eb('n.endedAt', '-', col('n.startedAt')).as('spanMs'), model.as('model')])
    .select(tokensOf('inputTokens', 'cacheReadTokens', 'cacheWriteTokens').as('inputTokens'))
    .orderBy('endedAt', 'desc')
    .orderBy('id', 'desc')
    .execute()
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
  const unseen = ids.filter((id) => !recorded.has(id))
  const estimated = places.some((place) => place.estimated > 0)
    ? await estimatedPresence(db, gateId, unseen)
    : new Set()
  // An import estimates passes from today's settings, which do not show that the gate was there at the time.
  const since = estimated.size > 0 ? await firstSeen(db, gateId) : undefined
  const placed = rows.filter(({ id, repo, endedAt }) => !estimated.has(id) || endedAt >= (since?.get(repo) ?? Infinity))
  const keys = rows.map(({ key }) => key)
  const outcomes = groupBy(await lookUp(db, 'Outcome', 'sessionKey', keys, 'check', 'passed'), (row) => row.sessionKey)
  const sessions = placed.map(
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
    unplaced: rows.length - placed.length,
    passesUnknown: places.some((place) => place.partialRuns > 0),
    models: compareSessions(sessions, a, b),
  }
}

/** The gate that an experiment was about: the one that ran in nearest to half of the latest graded sessions. */
export async function likelyGateId(db: Store): Promise<number | undefined> {
  const latest = subquery('Session')
    .select('id')
    .where('key', 'in', subquery('Outcome').select('sessionKey'))
    .orderBy('endedAt', 'desc')
    .limit(200)
  const graded = subquery(latest.as('graded')).select(COUNT.as('count'))
  const gate = await sessionRuns(db)
    .select('h.gateId')
    .where('r.sessionId', 'in', latest)
    .groupBy('h.gateId')
    .orderBy(sql`ABS(2 * COUNT(DISTINCT ${col('r.sessionId')}) - ${graded})`)
    .orderBy('h.gateId')
    .limit(1)
    .executeTakeFirst()
  return gate?.gateId
}

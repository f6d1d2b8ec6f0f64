import { sumBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import type { CallDelay } from '@/domain/compare/cost'
import type { Filter } from '@/domain/filter'
import { timeAddedMs } from '@/domain/sessions/step'
import type { Store } from '@/server/store/database/database'
import { col, oneIf } from '@/server/store/database/expressions'
import { runsOf } from '@/server/store/runs/run-filter'
import { VERSION_OF_SERIES } from '@/server/store/runs/series-filter'
import { AGENTS_IN_TURN } from './gate-cost'

const MOST_RUNS = 1000

/** How long all gates together held up a tool call, going by the latest calls. Null if none of those was timed. */
export async function callDelay(db: Store, filter: Filter, most = MOST_RUNS): Promise<CallDelay | null> {
  const latest = runsOf(db, filter)
    .select(['id', 'seriesId', 'sessionId', 'callId', 'startedAt', 'durationMs'])
    .orderBy('startedAt', 'desc')
    .limit(most)
  const rows = await db.sql
    .selectFrom(latest.as('r'))
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .innerJoin('Handler as h', 'h.id', 's.handlerId')
    .leftJoin('Version as v', (join) => join.on(VERSION_OF_SERIES))
    .select(['r.id', 'r.sessionId', 'r.callId', 'r.durationMs', 's.agent', 'h.event', 'h.command'])
    .select(oneIf(col('v.async')).as('inBackground'))
    .orderBy('r.startedAt')
    .execute()
  const timed = rows
    .filter(({ callId, durationMs }) => callId !== null && durationMs !== null)
    .map((run) => ({ ...run, inTurn: AGENTS_IN_TURN.some((name) => name === run.agent) }))
  // The limit may have cut through the first call of each session.
  const cut = rows.length < most ? 0 : 1
  const calls = [...groupBy(timed, ({ sessionId }) => sessionId).values()].flatMap((session) =>
    [...groupBy(session, ({ callId }) => callId).values()].slice(cut),
  )
  if (calls.length === 0) return null
  const totalMs = sumBy(calls, (runs) => timeAddedMs({ runs }) ?? 0)
  return { calls: calls.length, complete: cut === 0, meanMs: totalMs / calls.length }
}

import { sum } from 'es-toolkit'
import { sql } from 'kysely'
import { ADAPTERS } from '@/core/agents'
import type { GateCost, TimeAdded } from '@/domain/compare/cost'
import type { CountFilter } from '@/domain/filter'
import type { GateFigures } from '@/domain/gates/gate'
import type { Store } from '@/server/store/database/database'
import { allOf, coalesce, col, eb, orElse, plus, subquery } from '@/server/store/database/expressions'
import { modHandlers } from '@/server/store/gates'
import { runsOf, sessionRuns } from '@/server/store/runs/run-filter'
import { VERSION_OF_SERIES } from '@/server/store/runs/series-filter'
import { afterBlocks } from './after-blocks'

const MOST_TIMED_RUNS = 2000
/** The gates of one action start within this of each other, even by a clock that keeps whole seconds. */
const TOGETHER_MS = 2000

export const AGENTS_IN_TURN = Object.values(ADAPTERS).flatMap(({ name, runsInTurn }) => (runsInTurn ? name : []))

/** Whether the agent did not wait for a run of the version `v`. */
const IN_BACKGROUND = orElse(col('v.async'), false)

/** Halfway to the run before or after, among those of the same handler on the same subject. */
function halfwayTo(neighbour: 'LAG' | 'LEAD') {
  const at = col('r.startedAt')
  const alike = sql.join([col('s.handlerId'), col('r.sessionId'), col('r.agentId'), col('r.subject')])
  return sql<number | null>`(${at} + ${sql.raw(neighbour)}(${at}) OVER (PARTITION BY ${alike} ORDER BY ${at})) / 2`
}

function timedRuns(db: Store, filter: CountFilter) {
  const latest = runsOf(db, filter)
    .select(['seriesId', 'sessionId', 'callId', 'agentId', 'subject', 'startedAt', 'durationMs'])
    .where('durationMs', 'is not', null)
    .orderBy('startedAt', 'desc')
    .limit(MOST_TIMED_RUNS + 1)
  return subquery(latest.as('r'))
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .innerJoin('Handler as h', 'h.id', 's.handlerId')
    .leftJoin('Version as v', (join) => join.on(VERSION_OF_SERIES))
    .selectAll('r')
    .select([
      's.handlerId',
      'h.gateId',
      'h.event',
      IN_BACKGROUND.as('async'),
      halfwayTo('LAG').as('since'),
      halfwayTo('LEAD').as('until'),
    ])
}

export async function timeAdded(db: Store, filter: CountFilter): Promise<TimeAdded | null> {
  const mods = (await modHandlers(db)).map(({ id }) => id)
  const rows = await db.sql
    .selectFrom(timedRuns(db, filter).as('own'))
    .select(({ ref }) => {
      // An event that is no tool call has no id. It is known by who was acting and on what, and among like ones by the nearest start.
      const isAlike = allOf([
        eb(ref('own.callId'), 'is', null),
        eb('r.subject', '=', ref('own.subject')),
        eb(orElse(col('r.agentId'), ''), '=', orElse(ref('own.agentId'), '')),
        eb.between('r.startedAt', orElse(ref('own.since'), 0), coalesce(ref('own.until'), col('r.startedAt'))),
      ])
      const others = sessionRuns(db)
        .leftJoin('Version as v', (join) => join.on(VERSION_OF_SERIES))
        .select(eb.fn.max('r.durationMs').as('ms'))
        .where('r.sessionId', '=', ref('own.sessionId'))
        .where(
          eb.between('r.startedAt', plus(ref('own.startedAt'), -TOGETHER_MS), plus(ref('own.startedAt'), TOGETHER_MS)),
        )
        .where(eb('r.callId', '=', ref('own.callId')).or(isAlike))
        .where('h.event', '=', ref('own.event'))
        .where('h.gateId', '<>', ref('own.gateId'))
        .where(eb.not(IN_BACKGROUND))
        .where('s.agent', 'not in', AGENTS_IN_TURN)
        .where(allOf(mods.length > 0 ? [eb('h.id', 'not in', mods), eb(ref('own.handlerId'), 'not in', mods)] : []))
      return [
        sql<number>`CASE WHEN ${ref('own.async')} THEN 0.0 ELSE ${ref('own.durationMs')} END`.as('ownMs'),
        others.as('othersMs'),
      ]
    })
    .orderBy('own.startedAt', 'desc')
    .execute()
  const added = rows.slice(0, MOST_TIMED_RUNS).map(({ ownMs, othersMs }) => Math.max(0, ownMs - (othersMs ?? 0)))
  if (added.length === 0) return null
  const totalMs = sum(added)
  return {
    runs: added.length,
    complete: rows.length === added.length,
    slowest: added.filter((ms) => ms > 0).length,
    totalMs,
    meanMs: totalMs / added.length,
  }
}

/** `gate` holds the figures of the same filter. */
export async function gateCost(db: Store, filter: CountFilter, gate: GateFigures): Promise<GateCost> {
  return {
    timeAdded: gate.latency && (await timeAdded(db, filter)),
    afterBlocks: await afterBlocks(db, filter),
    injectedChars: gate.injectedChars,
  }
}

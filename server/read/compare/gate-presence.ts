import { minBy, uniq } from 'es-toolkit'
import { sql } from 'kysely'
import { groupBy } from '@/core/group-by'
import { isFire } from '@/core/vocabulary'
import type { Store } from '@/server/store/database/database'
import { col, eb, first, listOf, subquery } from '@/server/store/database/expressions'
import { handlerIdsOf } from '@/server/store/gates'
import { IS_ENFORCED } from '@/server/store/runs/series-filter'

export interface Presence {
  versions: string[]
  fired: boolean
}

/** The sessions in which a gate has a run. */
export async function recordedPresence(
  db: Store,
  gateId: number,
  sessionIds: number[],
): Promise<Map<number, Presence>> {
  const ids = listOf(db, sessionIds)
  const rows = await db.sql
    .selectFrom('Handler as h')
    .innerJoin('Series as s', 's.handlerId', 'h.id')
    .innerJoin('Run as r', 'r.seriesId', 's.id')
    .select(['r.sessionId', 's.version', 's.verdict'])
    .distinct()
    .where('s.grain', '=', 'full')
    .where(IS_ENFORCED)
    .where('h.gateId', '=', gateId)
    .where('r.sessionId', 'in', ids)
    .where(
      'r.startedAt',
      '>=',
      subquery('Session').select(eb.fn.min('Session.startedAt').as('at')).where('id', 'in', ids),
    )
    .execute()
  return new Map(
    [...groupBy(rows, (row) => row.sessionId)].map(([sessionId, own]) => [
      sessionId,
      { versions: uniq(own.map(({ version }) => version)), fired: own.some(({ verdict }) => isFire(verdict)) },
    ]),
  )
}

/** An unwrapped gate's silent passes leave no run. Without this, every session that it passed would count as without it. */
export async function estimatedPresence(db: Store, gateId: number, sessionIds: number[]): Promise<Set<number>> {
  const handlerIds = await handlerIdsOf(db, gateId)
  // The only bare numbers in a firing's lists are the ids of the handlers that matched.
  const lists = sql<string>`replace(replace(${col('e.firings')}, '[', ','), ']', ',')`
  const naming = subquery('Entry as e')
    .select('seq')
    .where('sessionId', '=', col('n.id'))
    .where(eb.or(handlerIds.map((id) => eb(lists, 'like', `%,${id},%`))))
  const rows = await db.sql
    .selectFrom('Session as n')
    .select('id')
    .where('id', 'in', listOf(db, sessionIds))
    .where(eb.exists(naming))
    .execute()
  return new Set(rows.map(({ id }) => id))
}

/** For each repo, the earliest moment at which a run or a scan shows that a gate was there. */
export async function firstSeen(db: Store, gateId: number): Promise<Map<string, number | undefined>> {
  const handlerIds = listOf(db, await handlerIdsOf(db, gateId))
  const firstRun = first(subquery('Run').select('startedAt').where('seriesId', '=', col('s.id')).orderBy('startedAt'))
  const ran = await db.sql
    .selectFrom('Series as s')
    .innerJoin('Repo as p', 'p.id', 's.repoId')
    .select(['p.name as repo', firstRun.as('at')])
    .where('s.grain', '=', 'full')
    .where(IS_ENFORCED)
    .where('s.handlerId', 'in', handlerIds)
    .execute()
  const wired = await db.sql
    .selectFrom('Wiring')
    .innerJoin('Repo as p', 'p.id', 'Wiring.repoId')
    .select(['p.name as repo', 'since as at'])
    .where('handlerId', 'in', handlerIds)
    .execute()
  const signs = [...ran, ...wired].flatMap(({ repo, at }) => (at === null ? [] : { repo, at }))
  return new Map([...groupBy(signs, ({ repo }) => repo)].map(([repo, own]) => [repo, minBy(own, ({ at }) => at)?.at]))
}

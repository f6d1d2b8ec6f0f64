import sql, { join } from 'sql-template-tag'
import { distinct } from '@/domain/distinct'
import { groupBy } from '@/hooks-client/protocol/group-by'
import { isFire, type Verdict } from '@/hooks-client/protocol/vocabulary'
import { listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { handlerIdsOf } from '../gates/find-gate'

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
  // Adding 0 keeps the planner on the series index: one gate's runs are fewer than all of those sessions'.
  const rows = await db.rows<{ sessionId: number; version: string; verdict: Verdict }>(sql`
    SELECT DISTINCT r."sessionId", s."version", s."verdict"
    FROM "Handler" h JOIN "Series" s ON s."grain" = 'full' AND s."handlerId" = h."id" JOIN "Run" r ON r."seriesId" = s."id"
    WHERE h."gateId" = ${gateId} AND r."sessionId" + 0 IN ${listOf(db, sessionIds)}
      AND r."startedAt" >= (SELECT MIN("startedAt") FROM "Session" WHERE "id" IN ${listOf(db, sessionIds)})`)
  return new Map(
    [...groupBy(rows, (row) => row.sessionId)].map(([sessionId, own]) => [
      sessionId,
      { versions: distinct(own.map(({ version }) => version)), fired: own.some(({ verdict }) => isFire(verdict)) },
    ]),
  )
}

/** An unwrapped gate's silent passes leave no run. Without this, every session that it passed would count as without it. */
export async function estimatedPresence(db: Store, gateId: number, sessionIds: number[]): Promise<Set<number>> {
  const handlerIds = await handlerIdsOf(db, gateId)
  // The only bare numbers in a firing's lists are the ids of the handlers that matched.
  const lists = sql`replace(replace(e."firings", '[', ','), ']', ',')`
  const namesOne = join(
    handlerIds.map((id) => sql`${lists} LIKE ${`%,${id},%`}`),
    ' OR ',
  )
  const rows = await db.rows<{ id: number }>(sql`
    SELECT n."id" FROM "Session" n WHERE n."id" IN ${listOf(db, sessionIds)}
      AND EXISTS (SELECT 1 FROM "Entry" e WHERE e."sessionId" = n."id" AND (${namesOne}))`)
  return new Set(rows.map(({ id }) => id))
}

import sql from 'sql-template-tag'
import type { CountFilter } from '@/domain/filter'
import type { StopChain } from '@/domain/sessions/stop-chain'
import { isStopEvent } from '@/hooks-client/protocol/events'
import type { Store } from '../database/database'
import { allGates } from '../queries/gates'
import { runsMatching } from '../queries/run-filter'
import { RUN_JOINS } from '../queries/runs'
import { GAVE_UP } from './load-steps'

/** A gate that gives up does so at the turn's next Stop, which is not further off than this. */
const GIVE_UP_WITHIN_MS = 60 * 60 * 1000

/** For each prompt at which a Stop gate blocked, how often it did. Longest first. */
export async function stopChains(db: Store, filter: CountFilter, least = 1): Promise<StopChain[]> {
  const stopGates = (await allGates(db)).filter(({ event }) => isStopEvent(event)).map(({ id }) => id)
  const gateIds = stopGates.filter((id) => filter.gateIds?.includes(id) ?? true)
  if (gateIds.length === 0) return []
  const chains = await db.rows<Omit<StopChain, 'gaveUp'> & { gaveUp: number }>(sql`
    SELECT c."gateId", c."gate", c."session", c."repo", c."blocks", c."reasons", c."lastAt" AS "at",
      (SELECT "id" FROM "Run" WHERE "seq" = c."seq") AS "runId",
      (SELECT COUNT(*) FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId" + 0 JOIN "Handler" h ON h."id" = s."handlerId"
        WHERE r."sessionId" = c."sessionId" AND r."startedAt" BETWEEN c."lastAt" AND c."lastAt" + ${GIVE_UP_WITHIN_MS}
          AND r."notes" LIKE ${`%${GAVE_UP}%`} AND r."promptId" = c."promptId" AND h."gateId" = c."gateId") AS "gaveUp"
    FROM (
      SELECT g."id" AS "gateId", g."name" AS "gate", n."key" AS "session", r."sessionId", r."promptId", MIN(p."name") AS "repo",
        COUNT(*) AS "blocks", COUNT(DISTINCT COALESCE(r."reason", '')) AS "reasons", MIN(r."seq") AS "seq", MAX(r."startedAt") AS "lastAt"
      FROM "Run" r ${RUN_JOINS}
      WHERE ${runsMatching(db, { ...filter, gateIds, verdicts: ['block'] })} AND r."sessionId" > 0 AND r."promptId" IS NOT NULL
      GROUP BY g."id", g."name", n."key", r."sessionId", r."promptId", r."agentId" HAVING COUNT(*) >= ${least}) c
    ORDER BY c."blocks" DESC, c."lastAt" DESC`)
  return chains.map((chain) => ({ ...chain, gaveUp: chain.gaveUp > 0 }))
}

import sql from 'sql-template-tag'
import type { TimeAdded } from '@/domain/compare/cost'
import type { CountFilter } from '@/domain/filter'
import { sumBy } from '@/hooks-client/protocol/group-by'
import type { Store } from '../database/database'
import { runsMatching } from '../queries/run-filter'

const MOST_TIMED_RUNS = 2000
/** The gates of one action start within this of each other, even by a clock that keeps whole seconds. */
const TOGETHER_MS = 2000

/** The "Series" `s` of a run, and the "Version" `v` that says whether the agent waited for it. */
const WIRING = sql`
  JOIN "Handler" h ON h."id" = s."handlerId"
  LEFT JOIN "Version" v ON v."handlerId" = s."handlerId" AND v."repoId" = s."repoId" AND v."hash" = s."version"`

/** An event that is no tool call has no id. It is known by who was acting and on what, and among like ones by the nearest start. */
const SAME_ACTION = sql`(r."callId" = own."callId" OR (own."callId" IS NULL AND r."subject" = own."subject"
  AND COALESCE(r."agentId", '') = COALESCE(own."agentId", '')
  AND r."startedAt" BETWEEN COALESCE(own."since", 0) AND COALESCE(own."until", r."startedAt")))`

export async function timeAdded(db: Store, filter: CountFilter): Promise<TimeAdded | null> {
  const rows = await db.rows<{ ownMs: number; othersMs: number | null }>(sql`
    WITH own AS (
      SELECT r.*, h."gateId", h."event", COALESCE(v."async", false) AS "async",
        (r."startedAt" + LAG(r."startedAt") OVER alike) / 2 AS "since",
        (r."startedAt" + LEAD(r."startedAt") OVER alike) / 2 AS "until"
      FROM (
        SELECT r."seq", r."seriesId", r."sessionId", r."callId", r."agentId", r."subject", r."startedAt", r."durationMs"
        FROM "Run" r
        WHERE ${runsMatching(db, filter)} AND r."durationMs" IS NOT NULL ORDER BY r."startedAt" DESC LIMIT ${MOST_TIMED_RUNS + 1}
      ) r JOIN "Series" s ON s."id" = r."seriesId" ${WIRING}
      WINDOW alike AS (PARTITION BY s."handlerId", r."sessionId", r."agentId", r."subject" ORDER BY r."startedAt"))
    SELECT CASE WHEN own."async" THEN 0.0 ELSE own."durationMs" END AS "ownMs", (
      SELECT MAX(r."durationMs") FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId" + 0 ${WIRING}
      WHERE r."sessionId" = own."sessionId" AND r."startedAt" BETWEEN own."startedAt" - ${TOGETHER_MS} AND own."startedAt" + ${TOGETHER_MS}
        AND ${SAME_ACTION}
        AND h."event" = own."event" AND h."gateId" <> own."gateId" AND NOT COALESCE(v."async", false)
    ) AS "othersMs"
    FROM own ORDER BY own."startedAt" DESC`)
  const added = rows.slice(0, MOST_TIMED_RUNS).map(({ ownMs, othersMs }) => Math.max(0, ownMs - (othersMs ?? 0)))
  if (added.length === 0) return null
  const totalMs = sumBy(added, (ms) => ms)
  return {
    runs: added.length,
    complete: rows.length === added.length,
    slowest: added.filter((ms) => ms > 0).length,
    totalMs,
    meanMs: totalMs / added.length,
  }
}

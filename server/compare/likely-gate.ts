import sql from 'sql-template-tag'
import type { Store } from '../database/database'

/** The gate that an experiment was about: the one that ran in nearest to half of the latest graded sessions. */
export async function likelyGateId(db: Store): Promise<number | undefined> {
  const [gate] = await db.rows<{ gateId: number }>(sql`
    WITH graded AS (
      SELECT "id" FROM "Session" WHERE "key" IN (SELECT "sessionKey" FROM "Outcome") ORDER BY "endedAt" DESC LIMIT 200)
    SELECT h."gateId" FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId" + 0 JOIN "Handler" h ON h."id" = s."handlerId"
    WHERE r."sessionId" IN (SELECT "id" FROM graded) GROUP BY 1
    ORDER BY ABS(2 * COUNT(DISTINCT r."sessionId") - (SELECT COUNT(*) FROM graded)), 1 LIMIT 1`)
  return gate?.gateId
}

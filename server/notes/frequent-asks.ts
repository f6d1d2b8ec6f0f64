import sql from 'sql-template-tag'
import type { RunFilter } from '@/domain/filter'
import type { Ask } from '@/domain/notes/asks'
import type { Store } from '../database/database'
import { runsMatching } from '../queries/run-filter'
import { CALL_RAN } from '../review/call-ran'

export const ASKS_READ = 2000

/** The commonest kinds of call among the latest asks. */
export function frequentAsks(db: Store, filter: RunFilter, limit: number): Promise<Ask[]> {
  return db.rows(sql`
    SELECT "tool", "shape", COUNT(*) AS "asks", COUNT(NULLIF("ran", 0)) AS "ran", COUNT(*) - COUNT("ran") AS "unknown"
    FROM (
      SELECT s."tool", r."shape", ${CALL_RAN} AS "ran" FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId"
      WHERE r."seq" IN (
        SELECT r."seq" FROM "Run" r WHERE ${runsMatching(db, { ...filter, verdicts: ['ask'] })}
        ORDER BY r."startedAt" DESC LIMIT ${ASKS_READ})
      LIMIT ${ASKS_READ}
    ) asked GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT ${limit}`)
}

import sql, { type Sql } from 'sql-template-tag'
import type { AfterBlocks } from '@/domain/compare/cost'
import type { CountFilter } from '@/domain/filter'
import type { Store } from '../database/database'
import { runsMatching } from '../queries/run-filter'

const MOST_BLOCKS = 500
const NO_LATER_PROMPT = 1e15

/** Counts the blocked agent's own messages, from each block up to the next prompt. */
export async function afterBlocks(db: Store, filter: CountFilter): Promise<AfterBlocks | null> {
  const sum = (column: Sql): Sql => sql`CAST(COALESCE(SUM(${column}), 0) AS BIGINT)`
  const [total] = await db.rows<AfterBlocks>(sql`
    WITH blocks AS MATERIALIZED (
      SELECT r."sessionId", COALESCE(r."agentId", '') AS "agent", r."startedAt", COALESCE((
        SELECT e."at" FROM "Entry" e
        WHERE e."sessionId" = r."sessionId" AND e."until" > r."startedAt" AND e."from" > r."startedAt" AND e."kind" = 'prompt'
          AND COALESCE(e."agentId", '') = COALESCE(r."agentId", '')
        ORDER BY e."until" LIMIT 1), ${NO_LATER_PROMPT}) AS "endedAt"
      FROM (
        SELECT r."sessionId", r."agentId", r."startedAt" FROM "Run" r WHERE ${runsMatching(db, { ...filter, verdicts: ['block'] })}
        ORDER BY r."startedAt" DESC LIMIT ${MOST_BLOCKS}
      ) r WHERE EXISTS (SELECT 1 FROM "Usage" u WHERE u."sessionId" = r."sessionId")),
    spans AS (SELECT "sessionId", "agent", "endedAt", MIN("startedAt") AS "startedAt" FROM blocks GROUP BY 1, 2, 3)
    SELECT (SELECT COUNT(*) FROM blocks) AS "blocks", COUNT(*) AS "turns",
      ${sum(sql`e."inputTokens" + e."cacheReadTokens" + e."cacheWriteTokens"`)} AS "inputTokens", ${sum(sql`e."outputTokens"`)} AS "outputTokens"
    FROM spans JOIN "Entry" e ON e."sessionId" = spans."sessionId" AND e."until" > spans."startedAt"
    WHERE e."at" > spans."startedAt" AND e."at" < spans."endedAt" AND e."model" IS NOT NULL AND COALESCE(e."agentId", '') = spans."agent"`)
  return total?.blocks ? total : null
}

import sql from 'sql-template-tag'

/** How long an ask may wait for its answer and still be paired with the tap's record of the finished call. */
const PATIENCE_MS = 30 * 60_000

/** For a "Run" named `r`: 1 if its call went on to run, 0 if a transcript shows that it did not, else null. */
export const CALL_RAN = sql`COALESCE(
  (SELECT CASE WHEN "outcome" IN ('ok', 'failed') THEN 1 ELSE 0 END FROM "Entry" WHERE "id" = r."callId" AND "outcome" IS NOT NULL),
  (SELECT 1 FROM "Run" later
    WHERE later."sessionId" = r."sessionId" AND later."startedAt" BETWEEN r."startedAt" AND r."startedAt" + ${PATIENCE_MS}
      AND later."callId" = r."callId" AND r."sessionId" > 0 AND (
        SELECT "event" FROM "Handler" WHERE "id" = (SELECT "handlerId" FROM "Series" WHERE "id" = later."seriesId")
      ) IN ('PostToolUse', 'PostToolUseFailure')
    LIMIT 1))`

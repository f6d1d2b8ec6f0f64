import sql from 'sql-template-tag'
import type { RunFilter } from '@/domain/filter'
import type { SuspectsReply } from '@/domain/review/sample'
import { signsOf } from '@/domain/review/suspects'
import { groupBy } from '@/hooks-client/protocol/group-by'
import { listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { runDetails } from '../queries/run-detail'
import { runsMatching } from '../queries/run-filter'
import { NEWEST_FIRST } from '../queries/runs'
import { CALL_RAN } from './call-ran'
import { cardsOf } from './cards'
import { onlyFires } from './fires'

const EXAMINED_FIRES = 500
const MOMENTS_MS = 2 * 60_000
const PASSES_COMPARED = 3
const PROMPT_WITHIN_MS = 30 * 60_000

interface Aftermath {
  id: string
  seq: number
  ran: number | null
  nextPrompt: string | null
}

function latestFires(db: Store, filter: RunFilter): Promise<Aftermath[]> {
  const soon = sql`BETWEEN r."startedAt" AND r."startedAt" + ${PROMPT_WITHIN_MS}`
  return db.rows(sql`
    SELECT r."id", r."seq", CASE WHEN s."verdict" = 'ask' THEN ${CALL_RAN} END AS "ran",
      CASE WHEN s."verdict" IN ('block', 'halt', 'ask') AND r."sessionId" > 0 THEN COALESCE(
        (SELECT "text" FROM "Entry" WHERE "sessionId" = r."sessionId" AND "until" ${soon} AND "at" > r."startedAt"
          AND "kind" = 'prompt' AND "agentId" IS NULL ORDER BY "until" LIMIT 1),
        (SELECT later."subject" FROM "Run" later
          WHERE later."sessionId" = r."sessionId" AND later."startedAt" ${soon} AND later."startedAt" > r."startedAt"
            AND later."callId" IS NULL AND later."seriesId" + 0 IN (
              SELECT "id" FROM "Series" WHERE "grain" = 'full'
                AND "handlerId" IN (SELECT "id" FROM "Handler" WHERE "event" = 'UserPromptSubmit'))
          ORDER BY later."startedAt" LIMIT 1)) END AS "nextPrompt"
    FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId"
    WHERE r."seq" IN (
      SELECT r."seq" FROM "Run" r WHERE ${runsMatching(db, onlyFires(filter))}
      ${NEWEST_FIRST} LIMIT ${EXAMINED_FIRES})
    ${NEWEST_FIRST}`)
}

/** The same gate's first few passes after each fire. */
function followingPasses(db: Store, seqs: number[]): Promise<{ fireId: string; id: string }[]> {
  return db.rows(sql`
    SELECT "fireId", "id" FROM (
      SELECT r."id" AS "fireId", later."id", ROW_NUMBER() OVER (PARTITION BY r."seq" ORDER BY later."startedAt") AS "place"
      FROM "Run" r CROSS JOIN "Series" s CROSS JOIN "Handler" h
        CROSS JOIN "Run" later CROSS JOIN "Series" ls CROSS JOIN "Handler" lh
      WHERE r."seq" IN ${listOf(db, seqs)} AND r."sessionId" > 0 AND s."id" = r."seriesId" AND h."id" = s."handlerId"
        AND later."sessionId" = r."sessionId"
        AND later."startedAt" > r."startedAt" AND later."startedAt" <= r."startedAt" + ${MOMENTS_MS}
        AND ls."id" = later."seriesId" AND ls."verdict" IN ('pass', 'allow') AND ls."fault" = ''
        AND lh."id" = ls."handlerId" AND lh."gateId" = h."gateId"
    ) passes WHERE "place" <= ${PASSES_COMPARED} ORDER BY "place"`)
}

/** Nominates suspects among the latest fires, and gives cards for the first that are unlabelled. */
export async function listSuspects(db: Store, filter: RunFilter, limit: number): Promise<SuspectsReply> {
  const fires = await latestFires(db, filter)
  const passes = await followingPasses(
    db,
    fires.map(({ seq }) => seq),
  )
  const ids = [...fires, ...passes].map(({ id }) => id)
  const runs = new Map((await runDetails(db, sql`r."id" IN ${listOf(db, ids)}`)).map((run) => [run.id, run]))
  const passesByFire = groupBy(passes, ({ fireId }) => fireId)
  const suspects = fires.flatMap(({ id, ran, nextPrompt }) => {
    const fire = runs.get(id)
    if (!fire) return []
    const later = (passesByFire.get(id) ?? []).flatMap((pass) => runs.get(pass.id) ?? [])
    const signs = signsOf({ fire, passes: later, ran: ran === null ? null : ran === 1, nextPrompt })
    return signs.length > 0 ? { run: fire, signs } : []
  })
  return {
    cards: await cardsOf(db, suspects.filter(({ run }) => run.label === null).slice(0, limit)),
    order: suspects.map(({ run }) => run.id),
    examined: fires.length,
  }
}

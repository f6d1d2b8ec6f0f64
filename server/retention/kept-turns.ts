import sql, { raw, type Sql } from 'sql-template-tag'
import { FIRE_VERDICTS } from '@/hooks-client/protocol/vocabulary'
import type { Store } from '../database/database'
import { lastKey, pagesOf } from './pages'

/** What happened between one prompt of a session and the next. Without a prompt's id, it may be any part of the session. */
export interface Turn {
  sessionId: number
  promptId: string | null
}

/** Whether a "Run" did anything but pass, as every labelled one did, or left a note such as a bypass. */
export const IS_NOTABLE = raw(`("Run"."notes" IS NOT NULL OR EXISTS (
  SELECT 1 FROM "Series" s WHERE s."id" = "Run"."seriesId" AND (s."verdict" NOT IN ('pass', 'allow') OR s."fault" <> '')))`)

/** Whether a "Run" fired within a turn. One that adds context as a session starts has none, and must not keep them all. */
const FIRED_IN_TURN = raw(`EXISTS (SELECT 1 FROM "Series" s WHERE s."id" = "Run"."seriesId"
  AND s."verdict" IN (${FIRE_VERDICTS.map((verdict) => `'${verdict}'`).join(', ')})
  AND ("Run"."promptId" IS NOT NULL OR s."verdict" <> 'context'))`)

class Turns {
  private readonly prompts = new Map<number, Set<string | null>>()

  has({ sessionId, promptId }: Turn): boolean {
    const prompts = this.prompts.get(sessionId)
    return prompts !== undefined && (promptId === null || prompts.has(null) || prompts.has(promptId))
  }

  add(turns: Turn[]): void {
    for (const { sessionId, promptId } of turns) {
      if (sessionId !== 0) this.prompts.set(sessionId, (this.prompts.get(sessionId) ?? new Set()).add(promptId))
    }
  }
}

/**
 * The turns that are kept whole: those of flags, and those in which a gate spoke up about a tool call. What the agent did
 * after a block is worked out from the calls that then passed.
 */
export class KeptTurns extends Turns {
  private readonly otherFires = new Turns()

  static async read(db: Store): Promise<KeptTurns> {
    const kept = new KeptTurns()
    for await (const page of pagesOf('Run', 0, await lastKey(db, 'Run'))) {
      const turnsWhere = (condition: Sql): Promise<Turn[]> =>
        db.rows(sql`SELECT DISTINCT "sessionId", "promptId" FROM "Run" WHERE ${page} AND ${condition}`)
      kept.add(await turnsWhere(sql`"callId" IS NOT NULL AND ${IS_NOTABLE}`))
      kept.otherFires.add(await turnsWhere(sql`"callId" IS NULL AND ${FIRED_IN_TURN}`))
    }
    kept.add(
      await db.rows(sql`
        SELECT "sessionId", "promptId" FROM "Run" WHERE "seq" IN (SELECT "runSeq" FROM "FlagExample")
        UNION SELECT "id", NULL FROM "Session" WHERE "key" IN (SELECT "session" FROM "Flag")`),
    )
    return kept
  }

  /** Whether a turn's prompt and replies are kept. A fire on a prompt or a Stop is judged by them too. */
  hasTalkOf(turn: Turn): boolean {
    return this.has(turn) || this.otherFires.has(turn)
  }
}

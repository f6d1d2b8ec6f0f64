import sql, { raw } from 'sql-template-tag'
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

/**
 * The turns that are kept whole: those of flags, and those in which a gate spoke up about a tool call. What the agent did
 * after a block is worked out from the calls that then passed.
 */
export class KeptTurns {
  private readonly prompts = new Map<number, Set<string | null>>()

  static async read(db: Store): Promise<KeptTurns> {
    const kept = new KeptTurns()
    for await (const page of pagesOf('Run', 0, await lastKey(db, 'Run'))) {
      kept.add(
        await db.rows(sql`
          SELECT DISTINCT "sessionId", "promptId" FROM "Run" WHERE ${page} AND "callId" IS NOT NULL AND ${IS_NOTABLE}`),
      )
    }
    kept.add(
      await db.rows(sql`
        SELECT "sessionId", "promptId" FROM "Run" WHERE "seq" IN (SELECT "runSeq" FROM "FlagExample")
        UNION SELECT "id", NULL FROM "Session" WHERE "key" IN (SELECT "session" FROM "Flag")`),
    )
    return kept
  }

  has({ sessionId, promptId }: Turn): boolean {
    const prompts = this.prompts.get(sessionId)
    return prompts !== undefined && (promptId === null || prompts.has(null) || prompts.has(promptId))
  }

  private add(turns: Turn[]): void {
    for (const { sessionId, promptId } of turns) {
      if (sessionId !== 0) this.prompts.set(sessionId, (this.prompts.get(sessionId) ?? new Set()).add(promptId))
    }
  }
}

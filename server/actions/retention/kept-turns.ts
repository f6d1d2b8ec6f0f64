import { FIRE_VERDICTS, PASS_VERDICTS } from '@/core/vocabulary'
import type { Store } from '@/server/store/database/database'
import { col, eb, subquery } from '@/server/store/database/expressions'
import { lastKey, pagesOf } from './pages'

/** What happened between one prompt of a session and the next. Without a prompt's id, it may be any part of the session. */
export interface Turn {
  sessionId: number
  promptId: string | null
}

const OWN_SERIES = subquery('Series as s').select('id').where('id', '=', col('Run.seriesId'))

/** The runs that flags point at. */
export const EXAMPLES = subquery('FlagExample').select('runSeq')

/** Whether a "Run" did anything but pass, as every labelled one did, or left a note such as a bypass. */
export const IS_NOTABLE = eb('Run.notes', 'is not', null).or(
  eb.exists(OWN_SERIES.where(eb('s.verdict', 'not in', PASS_VERDICTS).or('s.fault', '<>', ''))),
)

/** Whether a "Run" fired within a turn. One that adds context as a session starts has none, and must not keep them all. */
const FIRED_IN_TURN = eb.exists(
  OWN_SERIES.where('verdict', 'in', FIRE_VERDICTS).where(
    eb('Run.promptId', 'is not', null).or('s.verdict', '<>', 'context'),
  ),
)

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
    const turns = db.sql.selectFrom('Run').select(['sessionId', 'promptId']).distinct()
    for await (const page of pagesOf('Run', 0, await lastKey(db, 'Run'))) {
      kept.add(await turns.where(page).where('callId', 'is not', null).where(IS_NOTABLE).execute())
      kept.otherFires.add(await turns.where(page).where('callId', 'is', null).where(FIRED_IN_TURN).execute())
    }
    kept.add(await turns.where('seq', 'in', EXAMPLES).execute())
    const flagged = await db.sql
      .selectFrom('Session')
      .select('id')
      .where('key', 'in', subquery('Flag').select('session'))
      .execute()
    kept.add(flagged.map(({ id }) => ({ sessionId: id, promptId: null })))
    return kept
  }

  /** Whether a turn's prompt and replies are kept. A fire on a prompt or a Stop is judged by them too. */
  hasTalkOf(turn: Turn): boolean {
    return this.has(turn) || this.otherFires.has(turn)
  }
}

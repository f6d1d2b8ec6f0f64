import { z } from 'zod'
import { writtenText } from '../request-fields'

const MOST_OUTCOMES = 1000

const outcomeSchema = z.strictObject({
  session: writtenText(200).min(1).meta({ description: 'Claude Code’s session id.' }),
  result: z.enum(['pass', 'fail']),
  check: writtenText(200)
    .optional()
    .meta({ description: 'Where a session has several results. Sending one again replaces it.' }),
})
export type SentOutcome = z.infer<typeof outcomeSchema>

export const outcomeBatchSchema = z.object({ outcomes: z.array(outcomeSchema).min(1).max(MOST_OUTCOMES) })

export interface OutcomeReply {
  recorded: number
  /** Their results are kept, and count once the session arrives. */
  unknownSessions: string[]
}

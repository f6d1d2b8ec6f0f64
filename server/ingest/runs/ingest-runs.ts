import { z } from 'zod'
import { withAgent, withEvent } from '@/core/agents/sent-run'
import { heldToLimit } from '@/core/time-limit'
import { describeIssues } from '@/core/user-error'
import { sentAtSchema } from '@/core/wire/instant'
import { type IngestReply, MAX_BATCH_RUNS, type Run, runSchema } from '@/core/wire/run'
import { clockObjection } from '@/domain/days'
import type { Database } from '@/server/store/database/database'
import { storeTogether } from './store-together'

/** The runs are checked one by one, so that a bad one does not sink its batch. */
export const batchSchema = z.object({
  runs: z.array(z.unknown()).max(MAX_BATCH_RUNS, `a batch holds at most ${MAX_BATCH_RUNS} runs`),
  sentAt: sentAtSchema,
})

const compiledRun = z.compile(runSchema)

export const TAP_RUN_ID = /^[\da-z]{8,9}-[\da-f]{16}$/

/** The shippers of 0.2.0, and the spools that they left, call every signal a timeout. Other senders' word stands. */
function corrected(run: Run): Run {
  return TAP_RUN_ID.test(run.id) ? heldToLimit(run) : run
}

export async function ingestRuns(db: Database, sent: readonly unknown[]): Promise<IngestReply> {
  const valid: Run[] = []
  const rejected: IngestReply['rejected'] = []
  const now = Date.now()
  for (const [index, candidate] of sent.entries()) {
    const parsed = compiledRun.safeParse(withEvent(candidate))
    const wrongClock = parsed.success && clockObjection(parsed.data.startedAt, now)
    if (wrongClock) rejected.push({ index, reason: `startedAt: ${wrongClock}` })
    else if (parsed.success) valid.push(corrected(withAgent(parsed.data)))
    else rejected.push({ index, reason: describeIssues(parsed.error) })
  }
  const accepted = valid.length > 0 ? await storeTogether(db, valid) : 0
  return { accepted, duplicates: valid.length - accepted, rejected }
}

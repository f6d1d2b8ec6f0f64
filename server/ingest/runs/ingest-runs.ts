import { z } from 'zod'
import { withAgent, withEvent } from '@/core/agents/sent-run'
import { isSanitized } from '@/core/masking/edition'
import type { SanitizedRun } from '@/core/masking/sanitize'
import type { PackedInput } from '@/core/packs/pack-inputs'
import { unwrapCommand } from '@/core/shell/wrapped-command'
import { heldToLimit } from '@/core/time-limit'
import { describeIssues } from '@/core/user-error'
import { sentAtSchema } from '@/core/wire/instant'
import { type IngestReply, MAX_BATCH_RUNS, type Run, runSchema } from '@/core/wire/run'
import { clockObjection } from '@/domain/days'
import type { Database } from '@/server/store/database/database'
import { preparePacked } from '../prepare/prepare-run'
import { storeNow, storeTogether } from './store-together'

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

/** Whether a masked run needs nothing more of the server. */
function isFinished(run: Run | undefined, now: number): run is SanitizedRun {
  return !!run?.agent && isSanitized(run) && unwrapCommand(run.command) === null && !clockObjection(run.startedAt, now)
}

/** Stores masked runs with the packs that they came in. A pack is shared, so one run that needs work sends all the long way. */
export async function ingestPackedRuns(
  db: Database,
  sent: readonly unknown[],
  packed: readonly PackedInput[] | null,
): Promise<IngestReply> {
  const now = Date.now()
  const runs = packed ? sent.map((candidate) => compiledRun.safeParse(candidate).data) : []
  if (!packed?.length || !runs.every((run) => isFinished(run, now))) return ingestRuns(db, sent)
  const wereNew = await storeNow(db, runs, preparePacked(runs, packed, 'observed'))
  const accepted = wereNew.filter(Boolean).length
  return { accepted, duplicates: runs.length - accepted, rejected: [] }
}

import { maskText } from '@/core/masking/mask'
import { UserError } from '@/core/user-error'
import { isFire } from '@/core/vocabulary'
import type { SuggestionRequest } from '@/domain/review/suggestion'
import { withoutForgottenText } from '@/server/ingest/forget/admit'
import { namedRuns } from '@/server/read/review/named-runs'
import type { Database } from '@/server/store/database/database'
import { HttpError } from '@/server/store/http-error'

/** A fire has one suggestion at most, the latest. */
export function suggestLabel(db: Database, request: SuggestionRequest & { by: string }, now: number): Promise<void> {
  const { runId, label, reason, by } = request
  return db.write(async (tx) => {
    const [run] = await namedRuns(tx, [runId])
    if (!run || !isFire(run.verdict))
      throw new UserError(`runId: only a fire takes a label, and ${runId} did not fire.`)
    const where = { runSeq: run.seq }
    // A model that disputed only the answers it dislikes would tilt a sample, one accepted correction at a time.
    if ((await tx.prisma.fire.findUnique({ where }))?.label) {
      throw new HttpError(409, `The owner has labelled ${runId} already.`)
    }
    const said = await withoutForgottenText(tx, { reason: maskText(reason), by: maskText(by) })
    const data = { ...said, label, at: now }
    await tx.prisma.suggestion.upsert({ where, create: { ...where, ...data }, update: data })
  }, 'review')
}

export async function turnDownSuggestion(db: Database, runId: string): Promise<void> {
  await db.write(({ prisma }) => prisma.suggestion.deleteMany({ where: { run: { id: runId } } }), 'review')
}

import { type Aftermath, aftermathOf, LOOKAHEAD_STEPS } from '@/domain/sessions/aftermath'
import type { Step } from '@/domain/sessions/step'
import { inReadingOrder } from '@/domain/sessions/timeline'
import type { Store } from '@/server/store/database/database'
import { loadSteps, loadTapInputs } from '@/server/store/sessions/load-steps'

const NEARBY_MS = 30 * 60 * 1000

export interface TurnsAround {
  /** What the agent was last asked, where that is not among `before`. */
  prompt: Step | null
  before: Step[]
  /** The step that set the run off. */
  step: Step
  after: Step[]
  /** What the agent did next, if the run is a block. */
  aftermath: Aftermath | null
}

/** The steps of the same agent just before and after a run. Null for a run that is unknown or has no session. */
export async function turnsAround(db: Store, runId: string, count = 3): Promise<TurnsAround | null> {
  const run = await db.prisma.run.findUnique({
    select: { sessionId: true, startedAt: true, series: { select: { enforced: true } } },
    where: { id: runId },
  })
  if (!run?.sessionId) return null
  const nearby = await loadSteps(
    db,
    run.sessionId,
    {
      from: run.startedAt - NEARBY_MS,
      until: run.startedAt + NEARBY_MS,
    },
    runId,
  )
  const all = inReadingOrder(nearby)
  const step = all.find(({ runs }) => runs.some(({ id }) => id === runId))
  const block = step?.runs.find(({ id }) => id === runId)
  if (!step || !block) return null

  const own = all.filter(({ agentId }) => agentId === step.agentId)
  const index = own.indexOf(step)
  const before = own.slice(Math.max(0, index - count), index)
  const later = own.slice(index + 1, index + 1 + Math.max(count, LOOKAHEAD_STEPS))
  const asked = own.slice(0, index + 1).findLast(({ kind }) => kind === 'prompt')
  const prompt = asked && asked !== step && !before.includes(asked) ? asked : null
  await loadTapInputs(db, [...(prompt ? [prompt] : []), ...before, step, ...later])
  return {
    prompt,
    before,
    step,
    after: later.slice(0, count),
    aftermath: run.series.enforced ? aftermathOf(block, step, later) : null,
  }
}

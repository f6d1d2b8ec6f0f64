import type { Step } from '@/domain/sessions/step'
import { inReadingOrder } from '@/domain/sessions/timeline'
import type { Store } from '@/server/store/database/database'
import { loadSteps, loadTapInputs } from '@/server/store/sessions/load-steps'

const NEARBY_MS = 30 * 60 * 1000
const EACH_SIDE = 3

/** The same agent's steps just before and after a run. Those before it begin with what the agent was last asked. */
export async function turnsAround(db: Store, runId: string): Promise<{ before: Step[]; after: Step[] }> {
  const run = await db.prisma.run.findUnique({ select: { sessionId: true, startedAt: true }, where: { id: runId } })
  if (!run?.sessionId) return { before: [], after: [] }
  const span = { from: run.startedAt - NEARBY_MS, until: run.startedAt + NEARBY_MS }
  const all = inReadingOrder(await loadSteps(db, run.sessionId, span, runId))
  const step = all.find(({ runs }) => runs.some(({ id }) => id === runId))
  if (!step) return { before: [], after: [] }

  const own = all.filter(({ agentId }) => agentId === step.agentId)
  const index = own.indexOf(step)
  const before = own.slice(Math.max(0, index - EACH_SIDE), index)
  const after = own.slice(index + 1, index + 1 + EACH_SIDE)
  const asked = own.slice(0, index + 1).findLast(({ kind }) => kind === 'prompt')
  if (asked && asked !== step && !before.includes(asked)) before.unshift(asked)
  await loadTapInputs(db, [...before, ...after])
  return { before, after }
}

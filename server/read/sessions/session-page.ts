import { groupBy } from '@/core/group-by'
import { type Aftermath, aftermathOf, LOOKAHEAD_STEPS } from '@/domain/sessions/aftermath'
import type { SessionPage, SessionView } from '@/domain/sessions/session'
import { firedOrFailed, type Step } from '@/domain/sessions/step'
import { inReadingOrder, timelineOf } from '@/domain/sessions/timeline'
import { totalsOf } from '@/domain/sessions/totals'
import type { Store } from '@/server/store/database/database'
import { loadSteps, loadTapInputs } from '@/server/store/sessions/load-steps'
import { findSession } from './sessions'

export const PAGE_STEPS = 150

/** One page of a session's timeline, with the totals of all of it. */
export async function sessionPage(db: Store, key: string, view: SessionView): Promise<SessionPage | null> {
  const session = await findSession(db, key)
  if (!session) return null
  const steps = await loadSteps(db, session.id)
  const ordered = inReadingOrder(steps)
  const sought = view.run === undefined ? undefined : ordered.find(({ runs }) => runs.some(({ id }) => id === view.run))
  const listed = view.show === 'fires' ? notableWithPrompts(ordered, sought) : ordered
  const pages = Math.max(1, Math.ceil(listed.length / PAGE_STEPS))
  const pageWith = (step: Step) => 1 + Math.floor(listed.indexOf(step) / PAGE_STEPS)
  const page = Math.min(view.page ?? (sought ? pageWith(sought) : 1), pages)
  const shown = listed.slice((page - 1) * PAGE_STEPS, page * PAGE_STEPS)

  const aftermaths = await aftermathsOf(db, ordered, shown)
  const pinned = new Set([...aftermaths.values()].flatMap((aftermath) => ('by' in aftermath ? aftermath.by : [])))
  if (sought) pinned.add(sought)
  return {
    session,
    totals: totalsOf(steps),
    usage: await db.prisma.usage.findMany({ where: { sessionId: session.id }, orderBy: { outputTokens: 'desc' } }),
    title: ordered.find(({ kind, agentId, text }) => kind === 'prompt' && !agentId && text)?.text ?? null,
    hasTranscript: steps.some(({ fromTranscript }) => fromTranscript),
    items: timelineOf(ordered, new Set(shown), pinned),
    aftermaths,
    page,
    pages,
  }
}

/** The steps at which a gate spoke, each under the prompt that led to it. */
function notableWithPrompts(ordered: Step[], sought: Step | undefined): Step[] {
  const kept = ordered.filter(
    (step) => firedOrFailed(step) || step === sought || (step.kind === 'prompt' && !step.agentId),
  )
  const isBarePrompt = (step: Step | undefined) =>
    !step || (step.kind === 'prompt' && !firedOrFailed(step) && step !== sought)
  return kept.filter((step, index) => !isBarePrompt(step) || (kept[index + 1] && kept[index + 1]?.kind !== 'prompt'))
}

/** By the id of each block among the steps shown. */
async function aftermathsOf(db: Store, ordered: Step[], shown: Step[]): Promise<Map<string, Aftermath>> {
  const threads = groupBy(ordered, ({ agentId }) => agentId)
  const blocked = shown.flatMap((step) => {
    const blocks = step.runs.filter(({ verdict }) => verdict === 'block')
    const thread: Step[] = (blocks.length > 0 && threads.get(step.agentId)) || []
    const next = thread.indexOf(step) + 1
    return blocks.map((block) => ({ block, step, later: thread.slice(next, next + LOOKAHEAD_STEPS) }))
  })
  await loadTapInputs(db, [...shown, ...blocked.flatMap(({ later }) => later)])
  return new Map(
    blocked.flatMap(({ block, step, later }) => {
      const aftermath = aftermathOf(block, step, later)
      return aftermath ? [[block.id, aftermath] as const] : []
    }),
  )
}

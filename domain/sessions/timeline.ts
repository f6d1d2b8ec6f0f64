import { uniq } from 'es-toolkit'
import { agent, endsTurn } from '@/core/agents'
import { groupBy } from '@/core/group-by'
import { STOP_OVERRIDDEN } from '@/core/wire/transcript'
import { isNotable, type Step } from './step'

/** How a run of Stop blocks ended; null where the record ends first. */
export type ChainEnding = 'passed' | 'gate-gave-up' | 'overridden' | null

export type TimelineItem =
  | { type: 'step'; step: Step }
  /** Calls in a row at which no gate had anything to say. */
  | { type: 'quiet'; steps: Step[] }
  | { type: 'chain'; id: string; blocks: number; gates: string[]; ending: ChainEnding; items: TimelineItem[] }
  | { type: 'subagent'; id: string; agentType: string | null; steps: number; notable: number; items: TimelineItem[] }

const LEAST_FOLDED = 3

function hasNotable({ runs }: Step): boolean {
  return runs.some(isNotable)
}

/** Steps in the order shown: by time, but with each subagent's together where it began. */
export function inReadingOrder(steps: readonly Step[]): Step[] {
  const shown = steps.filter(({ kind, text, runs }) => kind === 'call' || kind === 'prompt' || text || runs.length > 0)
  return withQuietEventsFolded([...groupBy(shown, (step) => step.agentId ?? step).values()].flat())
}

/** An event at which every gate passed, such as showing a message, is no act: its runs join the nearer neighbour's. */
function withQuietEventsFolded(steps: readonly Step[]): Step[] {
  const kept: Step[] = []
  let waiting: Step[] = []
  for (const step of [...steps, undefined]) {
    if (step?.kind === 'event' && !hasNotable(step)) {
      waiting.push(step)
      continue
    }
    const next = step && { ...step, runs: [...step.runs] }
    const last = kept.at(-1)
    for (const event of waiting) {
      const home = last && (!next || event.at - last.at < next.at - event.at) ? last : next
      if (home) home.runs.push(...event.runs)
      else kept.push(event)
    }
    waiting = []
    if (next) kept.push(next)
  }
  return kept
}

/** The session as a tree, cut down to the steps in `page`. Groups are counted over the whole session. */
export function timelineOf(
  ordered: readonly Step[],
  page: ReadonlySet<Step>,
  pinned: ReadonlySet<Step>,
): TimelineItem[] {
  const threads = [...groupBy(ordered, (step) => step.agentId ?? step).values()]
  const items = threads.map((steps): TimelineItem => {
    const [step] = steps
    if (!step.agentId) return { type: 'step', step }
    const inner = withChains(steps.map((each) => ({ type: 'step', step: each })))
    const agentType = steps.find((each) => each.agentType)?.agentType ?? null
    const notable = steps.flatMap(({ runs }) => runs).filter(isNotable).length
    return { type: 'subagent', id: step.agentId, agentType, steps: steps.length, notable, items: inner }
  })
  return cutTo(withChains(items), page, pinned)
}

function stopRuns(item: TimelineItem) {
  return item.type === 'step' ? item.step.runs.filter(({ event }) => endsTurn(agent.eventKind(event))) : []
}

function withChains(items: readonly TimelineItem[]): TimelineItem[] {
  const result: TimelineItem[] = []
  let chain: (TimelineItem & { type: 'chain' }) | undefined
  let promptId: string | null = null
  for (const item of items) {
    const step = item.type === 'step' ? item.step : undefined
    const runs = stopRuns(item)
    const blocks = runs.filter(({ verdict }) => verdict === 'block')
    if (step?.kind === 'prompt' || (step?.promptId && promptId && step.promptId !== promptId)) chain = undefined
    if (!chain && step && blocks.length > 0) {
      chain = { type: 'chain', id: step.id, blocks: 0, gates: [], ending: null, items: [] }
      promptId = step.promptId
      result.push(chain)
    }
    ;(chain?.items ?? result).push(item)
    if (!chain || !step) continue
    chain.blocks += Number(blocks.length > 0)
    chain.gates = uniq([...chain.gates, ...blocks.map(({ gate }) => gate)])
    if (step.text === STOP_OVERRIDDEN) chain.ending = 'overridden'
    else if (step.kind === 'reply' && blocks.length === 0 && runs.length + step.estimatedGateIds.length > 0) {
      chain.ending = runs.some(({ gaveUp }) => gaveUp) ? 'gate-gave-up' : 'passed'
    }
    if (chain.ending) chain = undefined
  }
  return result
}

function cutTo(items: readonly TimelineItem[], page: ReadonlySet<Step>, pinned: ReadonlySet<Step>): TimelineItem[] {
  const result: TimelineItem[] = []
  let quiet: Step[] = []
  const endQuiet = () => {
    if (quiet.length >= LEAST_FOLDED) result.push({ type: 'quiet', steps: quiet })
    else result.push(...quiet.map((step) => ({ type: 'step' as const, step })))
    quiet = []
  }
  for (const item of items) {
    if (item.type === 'step' && !page.has(item.step)) continue
    if (item.type === 'step' && isQuiet(item.step) && !pinned.has(item.step)) {
      quiet.push(item.step)
      continue
    }
    const cut = 'items' in item ? { ...item, items: cutTo(item.items, page, pinned) } : item
    if ('items' in cut && cut.items.length === 0) continue
    endQuiet()
    result.push(cut)
  }
  endQuiet()
  return result
}

function isQuiet(step: Step): boolean {
  return (step.kind === 'call' || step.kind === 'event') && !hasNotable(step) && step.outcome !== 'blocked'
}

import { groupBy } from '@/core/group-by'

/** A tap and Claude Code stamp the same moment up to this far apart: some file systems keep whole seconds. */
export const SLACK_MS = 2000

interface Whereabouts {
  sessionId: number
  agentId: string | null
  event: string
  callId: string | null
}

/** One firing of an event's hooks, as a transcript shows it. */
export interface FiringWindow extends Whereabouts {
  from: number
  until: number
}

export interface PairableRun extends Whereabouts {
  command: string
  startedAt: number
}

/**
 * The runs that belong to each occasion. A tool call has an id. Other events have none, so their runs go to the
 * nearest occasion of the same agent that has no run of that command yet.
 */
export function pairRuns<Each extends FiringWindow, Run extends PairableRun>(
  occasions: readonly Each[],
  runs: readonly Run[],
): Map<Each, Run[]> {
  const paired = new Map<Each, Run[]>()
  if (runs.length === 0) return paired
  const add = (occasion: Each, run: Run) => paired.set(occasion, [...(paired.get(occasion) ?? []), run])
  const byCall = new Map(occasions.filter(({ callId }) => callId).map((each) => [`${each.event} ${each.callId}`, each]))
  for (const run of runs) {
    const occasion = run.callId && byCall.get(`${run.event} ${run.callId}`)
    if (occasion) add(occasion, run)
  }

  const placed = new Set<Run>()
  for (const { occasion, run } of nearPairs(occasions, runs)) {
    if (placed.has(run) || paired.get(occasion)?.some(({ command }) => command === run.command)) continue
    placed.add(run)
    add(occasion, run)
  }
  return paired
}

/** Every run without a call id beside each occasion that it may belong to, likeliest first. */
function nearPairs<Each extends FiringWindow, Run extends PairableRun>(
  occasions: readonly Each[],
  runs: readonly Run[],
) {
  const keyOf = ({ sessionId, agentId, event }: Whereabouts): string => `${sessionId} ${agentId} ${event}`
  const inOrder = runs.filter(({ callId }) => !callId).sort((a, b) => a.startedAt - b.startedAt)
  const threads = groupBy(inOrder, keyOf)
  const pairs = occasions.flatMap((occasion) => {
    const thread: Run[] = threads.get(keyOf(occasion)) ?? []
    const near = thread.slice(firstFrom(thread, occasion.from - SLACK_MS), firstFrom(thread, occasion.until + SLACK_MS))
    return near.map((run) => {
      const outside = Math.max(0, occasion.from - run.startedAt, run.startedAt - occasion.until)
      return { occasion, run, outside, beforeEnd: Math.abs(occasion.until - run.startedAt) }
    })
  })
  return pairs.sort((a, b) => a.outside - b.outside || a.beforeEnd - b.beforeEnd)
}

function firstFrom(runs: readonly PairableRun[], time: number): number {
  let low = 0
  for (let high = runs.length; low < high; ) {
    const middle = (low + high) >> 1
    if ((runs[middle]?.startedAt ?? time) < time) low = middle + 1
    else high = middle
  }
  return low
}

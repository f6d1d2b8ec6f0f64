import { minBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { type Fault, isFailure, isFire, UNRATED_VERDICTS, type Verdict } from '@/core/vocabulary'
import type { RunSummary } from '../run'

/** Agents that run hooks in turn may start the two this far apart. */
export const SAME_CALL_MS = 60_000

export interface TrialRun extends Pick<RunSummary, 'id' | 'subject' | 'startedAt' | 'verdict' | 'label'> {
  sessionId: number
  agentId: string | null
  callId: string | null
  fault: Fault | ''
}

/**
 * `looser`: only the live gate fired. `stricter`: only the one on trial did. `different`: both acted, in other ways, or
 * only one approved. `failed`: the one on trial gave no answer, where the live one did.
 */
export const DIFFERENCES = ['looser', 'stricter', 'different', 'failed'] as const
export type Difference = (typeof DIFFERENCES)[number]

/** One call, as the gate on trial saw it and, for a candidate, as the live one did. */
export interface Call {
  tried: TrialRun
  live: TrialRun | null
  /** Null where they agree. */
  difference: Difference | null
  /** The run whose label says which was right. */
  judged: TrialRun
}

const hasFailed = ({ verdict, fault }: TrialRun): boolean => isFailure(verdict) || fault.startsWith('crash')

/** To the agent, a failure or no gate at all is a pass. */
const feltAs = (run: TrialRun | null): Verdict => (!run || isFailure(run.verdict) ? 'pass' : run.verdict)

function differenceOf(tried: TrialRun, live: TrialRun | null): Difference | null {
  if (hasFailed(tried) && !(live && hasFailed(live))) return 'failed'
  const [now, then] = [feltAs(live), feltAs(tried)]
  if (now === then) return null
  if (isFire(now) === isFire(then)) return 'different'
  return isFire(now) ? 'looser' : 'stricter'
}

function callOf(tried: TrialRun, live: TrialRun | null): Call {
  const difference = differenceOf(tried, live)
  return { tried, live, difference, judged: difference === 'looser' && live ? live : tried }
}

const isRated = ({ verdict }: TrialRun): boolean => !UNRATED_VERDICTS.includes(verdict)

/** Each run of a new gate is a call, held against no gate at all. */
export const callsAlone = (tried: readonly TrialRun[]): Call[] => tried.filter(isRated).map((run) => callOf(run, null))

/** The calls that both answered. One with no id is known by who acted on what, and among like ones by the nearest start. */
export function callsBeside(tried: readonly TrialRun[], live: readonly TrialRun[]): Call[] {
  const keyOf = ({ sessionId, agentId, callId, subject }: TrialRun): string =>
    JSON.stringify([sessionId, agentId, callId ?? [subject]])
  const [triedBy, liveBy] = [groupBy(tried, keyOf), groupBy(live, keyOf)]
  const nearest = (to: TrialRun, among: Map<string, TrialRun[]>): TrialRun | undefined =>
    minBy(among.get(keyOf(to)) ?? [], (other) => Math.abs(other.startedAt - to.startedAt))
  return tried.flatMap((run) => {
    const other = nearest(run, liveBy)
    if (!other || nearest(other, triedBy) !== run) return []
    const isSameCall = run.callId !== null || Math.abs(other.startedAt - run.startedAt) <= SAME_CALL_MS
    return isSameCall && isRated(run) && isRated(other) ? callOf(run, other) : []
  })
}

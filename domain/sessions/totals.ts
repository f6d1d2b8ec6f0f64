import { sumBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { isFire, STOPPING_VERDICTS } from '@/core/vocabulary'
import { type Step, timeAddedMs } from './step'

export interface GateTotals {
  gateId: number
  gate: string
  event: string
  runs: number
  fires: number
  /** Its own running time, which overlaps that of the gates beside it. Null if no run was timed. */
  totalMs: number | null
  injectedChars: number
}

export interface SessionTotals {
  prompts: number
  calls: number
  /** Those that a tap or a transcript recorded. */
  runs: number
  estimatedRuns: number
  /** Halts included. */
  blocks: number
  /** Null if no run was timed. */
  timeAddedMs: number | null
  /** Whether some runs were not timed, so that the time added is a lower bound. */
  partlyTimed: boolean
  injectedChars: number
  gates: GateTotals[]
}

function sumOfKnown(values: (number | null)[]): number | null {
  return values.some((value) => value !== null) ? sumBy(values, (value) => value ?? 0) : null
}

export function totalsOf(steps: readonly Step[]): SessionTotals {
  const runs = steps.flatMap((step) => step.runs)
  const estimatedRuns = sumBy(steps, ({ estimatedGateIds }) => estimatedGateIds.length)
  const gates = [...groupBy(runs, ({ gateId }) => gateId).values()].map((some) => ({
    gateId: some[0].gateId,
    gate: some[0].gate,
    event: some[0].event,
    runs: some.length,
    fires: some.filter(({ verdict }) => isFire(verdict)).length,
    totalMs: sumOfKnown(some.map(({ durationMs }) => durationMs)),
    injectedChars: sumBy(some, ({ injectedChars }) => injectedChars),
  }))
  return {
    prompts: steps.filter(({ kind, agentId }) => kind === 'prompt' && !agentId).length,
    calls: steps.filter(({ kind }) => kind === 'call').length,
    runs: runs.length,
    estimatedRuns,
    blocks: runs.filter(({ verdict }) => STOPPING_VERDICTS.includes(verdict)).length,
    timeAddedMs: sumOfKnown(steps.map(timeAddedMs)),
    partlyTimed: estimatedRuns > 0 || runs.some(({ durationMs, inBackground }) => durationMs === null && !inBackground),
    injectedChars: sumBy(runs, ({ injectedChars }) => injectedChars),
    gates: gates.sort((a, b) => b.fires - a.fires || (b.totalMs ?? 0) - (a.totalMs ?? 0)),
  }
}

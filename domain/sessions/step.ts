import { sumBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { parseModCommand } from '@/core/mod-command'
import { isPass, UNRATED_VERDICTS } from '@/core/vocabulary'
import type { CallOutcome, EntryKind } from '@/core/wire/transcript'
import type { RunSummary } from '../run'

/** A run, as a session's timeline needs it. */
export interface StepRun
  extends Pick<
    RunSummary,
    'id' | 'gateId' | 'gate' | 'event' | 'verdict' | 'fault' | 'reason' | 'startedAt' | 'durationMs' | 'label'
  > {
  seq: number
  command: string
  /** 1 for an async hook, which nothing waits for. */
  inBackground: 0 | 1
  /** Its agent runs the hooks of one event one after another. */
  inTurn: boolean
  injectedChars: number
  /** The gate noted that it let the agent through only because it had blocked enough. */
  gaveUp: boolean
}

/** One act of the user or the agent, and the runs that it set off. */
export interface Step {
  /** An entry's id or, for a step that only taps saw, its first run's. */
  id: string
  /** `event` is any other moment at which hooks ran. */
  kind: EntryKind | 'event'
  at: number
  agentId: string | null
  agentType: string | null
  promptId: string | null
  text: string
  tool: string | null
  /** Null where it is not a call, has expired, or has not been loaded. */
  input: Record<string, unknown> | null
  outcome: CallOutcome | null
  /** False where only taps saw it, so that what happened around it is not known. */
  fromTranscript: boolean
  runs: StepRun[]
  /** The gates that are estimated to have passed. */
  estimatedGateIds: number[]
}

/** Whether a run is worth a line of its own. The rest are folded away. */
export function isNotable({ verdict, fault, gaveUp }: StepRun): boolean {
  return !isPass(verdict) || fault !== null || gaveUp
}

/** A run that is cancelled or unknown is notable too, but is not known to have fired or failed. */
export function firedOrFailed({ runs }: Step): boolean {
  return runs.some((run) => isNotable(run) && !UNRATED_VERDICTS.includes(run.verdict))
}

type TimedRun = Pick<StepRun, 'id' | 'event' | 'command' | 'durationMs' | 'inBackground' | 'inTurn'>

/** What runs in turn adds up, as mods do. Hooks that run side by side add their slowest. Null if none was timed. */
export function timeAddedMs({ runs }: { runs: readonly TimedRun[] }): number | null {
  const timed = runs.filter(({ durationMs, inBackground }) => durationMs !== null && !inBackground)
  const events = groupBy(timed, ({ id, event, command, inTurn }) =>
    inTurn || parseModCommand(command) ? id : event,
  ).values()
  return timed.length > 0
    ? sumBy([...events], (some) => Math.max(...some.map(({ durationMs }) => durationMs ?? 0)))
    : null
}

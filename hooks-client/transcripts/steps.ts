import type { Verdict } from '@/core/vocabulary'
import type { CallOutcome, EntryKind, Tokens } from '@/core/wire/transcript'

/** How a hook's process ended. */
interface ReportedResult {
  type: 'result'
  exitCode: number | null
  stdout: string
  stderr: string
  /** Set where Claude Code itself says that the hook failed. */
  failure?: 'error' | 'timeout'
}

/** What a transcript says of one hook. */
export type HookEvidence = (
  | ReportedResult
  /** A block, as the model was told of it: `[command]: reason` after exit 2, else the reason alone. */
  | { type: 'refusal'; text: string }
  /** An effect with no gate named, which often repeats a result beside it. */
  | { type: 'effect'; verdict: Verdict; text: string; injected?: true }
  /** The user cut the hook short, so it has no verdict. */
  | { type: 'interrupted' }
) & {
  /** The command, or the `statusMessage` that replaces it. */
  label?: string | undefined
  durationMs?: number | undefined
}

/** Evidence, with an id that is the same in every copy of the transcript, and the time it was written. */
export type HookRecord = HookEvidence & { id: string; at: number }

export interface StartedHook {
  id: string
  label: string
  durationMs?: number | undefined
}

/** The hooks of one event on one step, as far as the lines so far tell. */
export interface DraftFiring {
  event: string
  from: number
  until: number
  /** What matchers were tested against, where the step does not say. */
  target?: string | undefined
  callId?: string | undefined
  records: HookRecord[]
  /** The hooks that Claude Code says it started. */
  started: StartedHook[]
  /** A Stop summary listed every hook, so one with no record passed. */
  summarised: boolean
  /** The call was refused in the way that mods refuse, which is before any settings hook starts. */
  byMod?: true
  /** No more records will come. */
  settled: boolean
}

/** An entry before it is attributed, masked and trimmed. */
export interface DraftEntry {
  id: string
  kind: EntryKind
  at: number
  revision: number
  cwd: string | undefined
  agentId: string | undefined
  promptId: string | undefined
  text: string
  tool: string | undefined
  input: Record<string, unknown> | undefined
  outcome: CallOutcome | undefined
  model: string | undefined
  tokens: Tokens | undefined
  /** The turn had been kept going by a Stop hook. */
  afterStopBlock: boolean
  firings: DraftFiring[]
}

/** The step's firing of an event, made if need be, and stretched to `at`. */
export function firingOf(step: DraftEntry, event: string, at: number): DraftFiring {
  let firing = step.firings.findLast((candidate) => candidate.event === event && !candidate.summarised)
  if (!firing) {
    firing = { event, from: step.at, until: step.at, records: [], started: [], summarised: false, settled: false }
    step.firings.push(firing)
  }
  firing.from = Math.min(firing.from, at)
  firing.until = Math.max(firing.until, at)
  step.revision++
  return firing
}

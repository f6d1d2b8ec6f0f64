import type { Fault, Label, Verdict } from '@/core/vocabulary'
import type { ReplayReport } from '@/core/wire/replay'
import type { HookInput, Note } from '@/core/wire/run'
import type { Source } from './filter'

/** A run as lists show it. */
export interface RunSummary {
  id: string
  gateId: number
  gate: string
  event: string
  verdict: Verdict
  fault: Fault | null
  /** False where the gate was paused or on trial: the verdict is what it would have done. */
  enforced: boolean
  reason: string | null
  /** What the gate was looking at, in a line. */
  subject: string
  tool: string | null
  session: string | null
  repo: string
  persona: string
  agent: string
  /** The type of the subagent that it ran in. */
  agentType: string | null
  version: string | null
  source: Source
  startedAt: number
  durationMs: number | null
  label: Label | null
}

export interface RunDetail extends RunSummary {
  command: string
  /** Null once it has expired. */
  input: HookInput | null
  masked: boolean
  trimmed: boolean
  exitCode: number | null
  stdout: string
  stderr: string
  injectedChars: number
  notes: Note[]
  /** Fields that the sender added and this release does not know. */
  extra: Record<string, unknown>
}

/** A run as the API gives it. */
export function withIsoTime<Run extends RunSummary>(run: Run): Omit<Run, 'startedAt'> & { startedAt: string } {
  return { ...run, startedAt: new Date(run.startedAt).toISOString() }
}

export const REPLAYS_KEPT = 10

export interface Replay extends ReplayReport {
  id: number
  ranAt: number
}

import { z } from 'zod'
import {
  FAULTS,
  type Fault,
  HINDERING_VERDICTS,
  isFailure,
  isFire,
  type Label,
  type Role,
  VERDICTS,
  type Verdict,
} from '../vocabulary'
import type { HookInput } from './run'

/** How a verdict can change, worst first, each with its name for one and for many. */
const FLIPS = {
  lost: ['true catch lost', 'true catches lost'],
  broken: ['new failure', 'new failures'],
  new: ['new block', 'new blocks'],
  fired: ['other new fire', 'other new fires'],
  fixed: ['false positive fixed', 'false positives fixed'],
  cleared: ['unlabelled fire gone', 'unlabelled fires gone'],
  changed: ['other change', 'other changes'],
} as const
export type FlipKind = keyof typeof FLIPS
export const FLIP_KINDS = Object.keys(FLIPS) as [FlipKind, ...FlipKind[]]

export interface ReplayResult {
  verdict: Verdict
  fault: Fault | null
}

/** A run as `GET /api/v1/replays/inputs` gives it. */
export interface RecordedRun extends ReplayResult {
  id: string
  agent: string
  event: string
  /** The name that its handler arrived with, before any rename. */
  handlerName: string
  /** The path of the repo, or the plain name that a sender gave. */
  repoKey: string
  persona: string
  startedAt: number
  subject: string
  label: Label | null
  /** Null once it has expired. */
  input: HookInput | null
  /** Whether the input was masked or trimmed, and so differs from what the gate read. */
  altered: boolean
}

export interface RecordedPage {
  gates: { id: number; event: string; role: Role }[]
  runs: RecordedRun[]
  next: string | null
}

/** Where `GET /api/v1/replays/calls` looks, the fuller first. */
export const CALL_SOURCES = ['runs', 'transcripts'] as const

/** What a hook would have read before a call that only a transcript shows. */
export function inputBeforeCall(
  event: string,
  call: { id: string; session: string; repoKey: string; tool: string | null; input: unknown },
): HookInput {
  const { id, session, repoKey, tool, input } = call
  return {
    hook_event_name: event,
    session_id: session,
    cwd: repoKey,
    tool_name: tool,
    tool_input: input,
    tool_use_id: id,
  }
}

/** What a change of verdict means, given the owner's label for the recorded one. Null where nothing changed. */
export function flipOf(before: ReplayResult, after: ReplayResult, label: Label | null): FlipKind | null {
  if (before.verdict === after.verdict && before.fault === after.fault) return null
  const stops = ({ verdict }: ReplayResult) => HINDERING_VERDICTS.includes(verdict)
  const weakened = isFire(before.verdict) && (!isFire(after.verdict) || (stops(before) && !stops(after)))
  if (label === 'right' && weakened) return 'lost'
  // A gate that crashes fixes nothing, though it no longer fires.
  if (after.fault || isFailure(after.verdict)) return 'broken'
  if (stops(after) && !stops(before) && label !== 'right') return 'new'
  if (isFire(before.verdict) === isFire(after.verdict)) return 'changed'
  if (isFire(after.verdict)) return 'fired'
  return label === 'wrong' ? 'fixed' : 'cleared'
}

/** Flips of each kind that a report spells out. The counts cover them all. */
export const MAX_FLIPS_LISTED = 100
const count = z.int32().min(0)

const tallySchema = z.object({
  runs: count,
  firesBefore: count,
  firesAfter: count,
  /** Without labels, no catch can be called lost and no false positive fixed. */
  labelled: z.object({ right: count, wrong: count }),
  flips: z.record(z.enum(FLIP_KINDS), count),
})
export type ReplayTally = z.infer<typeof tallySchema>

const flipSchema = z.object({
  kind: z.enum(FLIP_KINDS),
  runId: z.string().max(200),
  subject: z.string().max(1000),
  before: z.enum(VERDICTS),
  after: z.enum(VERDICTS),
  fault: z.enum(FAULTS).nullable(),
  reason: z.string().max(1000).nullable(),
  exact: z.boolean(),
})
export type Flip = z.infer<typeof flipSchema>

/** What `POST /api/v1/replays` takes. */
export const replayReportSchema = z.object({
  gateId: z.int32(),
  /** The command that ran in place of the gate. Null where the gate itself ran, as it now is. */
  candidate: z.string().max(100_000).nullable(),
  /** It was narrowed to some of the runs, or its candidate was no script: a try, more likely, than a proof. */
  rough: z.boolean().optional(),
  exact: tallySchema,
  /** Inputs that were masked or trimmed, or whose transcript is gone: a flip there may not be the gate's doing. */
  inexact: tallySchema,
  /** Runs whose input has expired, or whose repo is not on the machine. */
  skipped: count,
  flips: z.array(flipSchema).max(2 * MAX_FLIPS_LISTED * FLIP_KINDS.length),
})
export type ReplayReport = z.infer<typeof replayReportSchema>

/** One that was lost on an altered input may have been kept on the real one, but nothing shows that. */
export function losesCatch({ exact, inexact }: Pick<ReplayReport, 'exact' | 'inexact'>): boolean {
  return exact.flips.lost + inexact.flips.lost > 0
}

/** `3 false positives fixed`. */
export function describeFlips(kind: FlipKind, total: number): string {
  return `${total.toLocaleString('en-US')} ${FLIPS[kind][total === 1 ? 0 : 1]}`
}

/** The kinds of flip that there were, and those of which it is news that there were none. */
export function flipsWorthNaming({ runs, flips, labelled }: ReplayTally): FlipKind[] {
  const chances: Partial<Record<FlipKind, number>> = { lost: labelled.right, fixed: labelled.wrong, new: runs }
  return FLIP_KINDS.filter((kind) => flips[kind] > 0 || chances[kind])
}

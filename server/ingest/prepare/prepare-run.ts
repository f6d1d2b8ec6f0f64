import { adapterOf, agent } from '@/core/agents'
import { clip } from '@/core/clip'
import { type SanitizedRun, sanitizeRuns } from '@/core/masking/sanitize'
import { type PackedInput, packInputs } from '@/core/packs/pack-inputs'
import { unwrapCommand } from '@/core/shell/wrapped-command'
import { DEFAULT_AGENT, type Fault, isFire, type Verdict } from '@/core/vocabulary'
import { type HookInput, type Note, type Run, unknownFieldsOf } from '@/core/wire/run'
import type { Source } from '@/domain/filter'
import { type Flaw, flawOf } from '@/domain/flaw'
import { shapeOf } from '@/domain/review/shape'
import { checkoutOf } from '@/server/store/runs/stints'
import { shortHash } from '@/server/store/short-hash'

/** The command is unwrapped and masked. */
export interface HandlerRef {
  event: string
  command: string
  /** The gate's name where the sender gave one; otherwise it comes from the command. */
  declaredName?: string
}

const SUBJECT_CHARS = 140
const SEARCHED_CHARS = 1000
/** Texts that are indexed must fit in an index entry. */
export const KEY_CHARS = 200

/** A run with all the work done that needs no database. */
export interface PreparedRun {
  handler: HandlerRef
  repoKey: string
  agent: string
  /** Empty where the input names none. */
  sessionKey: string
  /** As declared; empty where none was. */
  persona: string
  model: string | null
  version: string
  codeHash?: string
  wiring: { script: string | null; condition: string | null; timeout: number | null; async: boolean }
  tool: string
  verdict: Verdict
  fault: Fault | ''
  flaw: Flaw | ''
  source: Exclude<Source, 'estimated'>
  enforced: boolean
  notes: Note[]
  input: PackedInput
  columns: {
    id: string
    startedAt: number
    checkout: number
    durationMs: number | null
    exitCode: number | null
    injectedChars: number
    promptId: string | null
    callId: string | null
    agentId: string | null
    agentType: string | null
    subject: string
    reason: string | null
    search: string | null
    shape: string | null
    stdout: string
    stderr: string
    notes: string | null
    extra: string | null
  }
}

function unwrapped(run: Run): Run {
  const command = unwrapCommand(run.command)
  return command === null ? run : { ...run, command }
}

function asKey(text: string | null): string | null {
  return text && clip(text, KEY_CHARS)
}

export function searchTextOf(subject: string, reason: string | null): string {
  return `${clip(subject, SEARCHED_CHARS)}\n${reason ?? ''}`.toLowerCase()
}

/** The columns that are worked out from a run's input. */
export function describeInput(
  input: HookInput,
  reason: string | null,
  { isSearched, hasShape }: { isSearched: boolean; hasShape: boolean },
): Pick<PreparedRun['columns'], 'subject' | 'search' | 'shape'> {
  const subject = agent.subjectOf(input)
  return {
    subject: clip(subject, SUBJECT_CHARS),
    search: isSearched ? searchTextOf(subject, reason) : null,
    shape: hasShape ? shapeOf(input) : null,
  }
}

/** For a sender that names no version, its command stands in, wherever the repo lies. */
function versionOfCommand(command: string, repoKey: string): string {
  return shortHash(repoKey.startsWith('/') ? command.replaceAll(`${repoKey}/`, '') : command)
}

function prepareRun(run: SanitizedRun, packed: PackedInput, source: PreparedRun['source']): PreparedRun {
  const { input, verdict, reason } = run
  const { subject, search, shape } = describeInput(input, reason, {
    isSearched: verdict !== 'pass',
    hasShape: isFire(verdict),
  })
  const read = agent.readInput(input)
  const agentId = asKey(read.agentId)
  const notes = run.notes ?? []
  const ranBy = run.agent ?? DEFAULT_AGENT
  const extra = unknownFieldsOf(run)
  const repoKey = repoKeyOf(run.repo, input)
  return {
    handler: { event: input.hook_event_name, command: run.command, declaredName: run.gate?.trim() ?? '' },
    repoKey,
    agent: ranBy,
    sessionKey: asKey(read.sessionId) ?? '',
    // Inside a subagent, the type names the subagent, not who is working.
    persona: clip(run.persona?.trim() || (agentId ? '' : (asKey(read.agentType) ?? '')), KEY_CHARS),
    model: asKey(read.model),
    // Null says that the version is unknown.
    version:
      run.version === undefined && source === 'observed' ? versionOfCommand(run.command, repoKey) : (run.version ?? ''),
    codeHash: run.codeHash,
    wiring: {
      script: run.script ?? null,
      condition: run.handler?.if ?? null,
      timeout: run.handler?.timeout ?? null,
      async: run.handler?.async ?? false,
    },
    tool: asKey(read.tool) ?? '',
    verdict,
    fault: run.fault ?? '',
    flaw: flawOf(run, adapterOf(ranBy)),
    source,
    enforced: run.enforced ?? true,
    notes,
    input: packed,
    columns: {
      id: run.id,
      startedAt: run.startedAt,
      checkout: checkoutOf(agent.launchDirOf(input)),
      durationMs: run.durationMs,
      exitCode: run.exitCode,
      injectedChars: run.injectedChars,
      promptId: asKey(read.promptId),
      callId: asKey(read.callId),
      agentId,
      agentType: agentId && asKey(read.agentType),
      subject,
      reason,
      search,
      shape,
      stdout: run.stdout,
      stderr: run.stderr,
      notes: notes.length > 0 ? JSON.stringify(notes) : null,
      extra: extra && JSON.stringify(extra),
    },
  }
}

/** Judges, masks, trims and packs a batch. An input that several gates read is packed once. */
export function prepareRuns(runs: readonly Run[], source: PreparedRun['source']): PreparedRun[] {
  const sanitized = sanitizeRuns(runs.map(unwrapped))
  const packed = packInputs(sanitized.map(({ inputText }) => inputText))
  return preparePacked(
    sanitized.map(({ run }) => run),
    packed,
    source,
  )
}

/** For runs that are sanitized, and whose inputs are packed. */
export function preparePacked(
  runs: readonly SanitizedRun[],
  packed: readonly PackedInput[],
  source: PreparedRun['source'],
): PreparedRun[] {
  const prepared: PreparedRun[] = []
  // V8 would optimise a callback afresh after each full collection, which took a twentieth of the time of ingest.
  for (const [i, run] of runs.entries()) prepared.push(prepareRun(run, packed[i] as PackedInput, source))
  return prepared
}

/** The server cannot look at the agent's disk, so where a sender names no repo it goes by the input's paths. */
export function repoKeyOf(declared: string | null | undefined, input?: HookInput): string {
  const path = declared?.trim() || (input && agent.launchDirOf(input)) || 'unknown'
  return clip(agent.splitWorktree(path)?.owner || path, 600).replace(/(?<=[^\\/])[\\/]+$/, '')
}

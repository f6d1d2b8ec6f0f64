import { isStopEvent, isToolEvent } from '@/core/agents/claude-code/events'
import type { EntryKind } from '@/core/wire/transcript'
import type { Line } from './line-schemas'
import { type DraftEntry, type DraftFiring, firingOf, type HookEvidence } from './steps'

/** All that reading a file's later lines needs to know of its earlier ones. It holds no conversation text. */
export interface Context {
  /** The first working directory in the file. */
  launchDir?: string | undefined
  entrypoint?: string | undefined
  /** The `--agent` of a main thread, or a subagent's type. */
  agentType?: string | undefined
  promptId?: string | undefined
  /** The last prompt id as written, which a fork makes the same on every line that it copies. */
  writtenPromptId?: string | undefined
  afterStopBlock?: boolean
  /** The time of the last line; absent before the first. */
  lastAt?: number
}

/** One message of the model, which takes a line for each of its blocks. */
export interface Message {
  /** The step that carries the message's tokens. */
  first?: DraftEntry
  reply?: DraftEntry
  hasCalls: boolean
  endsTurn: boolean
}

/** A hook that leaves no duration is taken to have started at most this long before its record. */
const LONGEST_LEAD_MS = 60_000
// These bound memory and time where a call never gets its result, or hook records never end.
const MAX_STEPS = 200
const MAX_LINES = 1000

/**
 * Lines that must be read together: a prompt, the model's message, its calls and their hooks. Reading can start
 * afresh between two stretches, which is what lets an offset stand for everything before it.
 */
export class Stretch {
  readonly steps: DraftEntry[] = []
  readonly calls = new Map<string, DraftEntry>()
  readonly messages = new Map<string, Message>()
  readonly seen = new Set<string>()
  session = ''
  /** Where a fork copied these lines from. */
  origin: string | undefined

  constructor(readonly context: Context) {}

  get isFull(): boolean {
    return this.steps.length >= MAX_STEPS || this.seen.size >= MAX_LINES
  }

  get awaitsResult(): boolean {
    return this.steps.some((step) => step.kind === 'call' && !step.outcome)
  }

  add(kind: EntryKind, line: Line, fields: Partial<DraftEntry> = {}): DraftEntry {
    const step: DraftEntry = {
      id: line.uuid,
      kind,
      at: line.timestamp,
      revision: 0,
      cwd: line.cwd,
      agentId: agentIdOf(line),
      promptId: this.context.promptId,
      afterStopBlock: this.context.afterStopBlock === true,
      text: '',
      tool: undefined,
      input: undefined,
      outcome: undefined,
      model: undefined,
      tokens: undefined,
      firings: [],
    }
    this.steps.push(Object.assign(step, fields))
    return step
  }

  /** Adds a step whose hooks ran before its line was written. */
  addAfterHooks(kind: EntryKind, event: string, line: Line, fields: Partial<DraftEntry> = {}): DraftFiring {
    const earliest = Math.max(this.context.lastAt ?? 0, line.timestamp - LONGEST_LEAD_MS)
    return firingOf(this.add(kind, line, fields), event, earliest)
  }

  /** The firing that a line about one of an event's hooks belongs to. */
  firingFor(event: string, line: Line, callId?: string): DraftFiring {
    const step = isToolEvent(event) ? this.callFor(event, callId) : this.stepFor(event, line)
    if (step) return firingOf(step, event, line.timestamp)
    const firing = this.addAfterHooks(isStart(event) ? 'start' : 'notice', event, line, { id: `hooks:${line.uuid}` })
    if (isToolEvent(event)) firing.callId = callId
    return firing
  }

  record(firing: DraftFiring, line: Line, evidence: HookEvidence[]): void {
    for (const [index, item] of evidence.entries()) {
      firing.records.push({ ...item, id: `${line.uuid}:${index}`, at: line.timestamp })
      firing.from = Math.min(firing.from, line.timestamp - (item.durationMs ?? 0))
    }
  }

  private callFor(event: string, callId = ''): DraftEntry | undefined {
    const isSameFiring = (firing: DraftFiring) => firing.event === event && firing.callId === callId
    return this.calls.get(callId) ?? this.steps.findLast((step) => step.firings.some(isSameFiring))
  }

  private stepFor(event: string, line: Line): DraftEntry | undefined {
    const own = this.steps.filter((step) => step.agentId === agentIdOf(line))
    const last = own.findLast((step) => step.kind !== 'notice')
    if (event === 'UserPromptSubmit' && last?.kind === 'prompt' && !last.outcome) return last
    if (isStopEvent(event) && last?.kind === 'reply') return last
    return own.findLast((step) => step.firings.some((firing) => firing.event === event && !firing.settled))
  }
}

function isStart(event: string): boolean {
  return event === 'SessionStart' || event === 'SubagentStart'
}

/** Early versions wrote subagents into the main file, without an id. */
export function agentIdOf(line: Line): string | undefined {
  return line.agentId ?? (line.isSidechain ? 'sidechain' : undefined)
}

export function stopEventOf(line: Line): string {
  return agentIdOf(line) ? 'SubagentStop' : 'Stop'
}

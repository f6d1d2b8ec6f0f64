import { agent, type EventKind } from '@/core/agents'
import type { CallOutcome } from '@/core/wire/transcript'
import { SLACK_MS } from './pair-runs'
import type { Step, StepRun } from './step'

/** A run, with what it takes to tell the step that set it off. */
export interface LooseRun extends StepRun {
  agentId: string | null
  agentType: string | null
  promptId: string | null
  callId: string | null
  tool: string | null
  subject: string
}

/** The steps that runs imply by themselves, where no transcript tells them. `runs` are in order of time. */
export function stepsOfRuns(runs: readonly LooseRun[]): Step[] {
  const steps: Step[] = []
  const open = new Map<string, { step: Step; at: number }>()
  // Where calls have no id, the end of one is known by its subject.
  const begun = new Map<string, Step>()
  for (const run of runs) {
    const about = `${run.agentId} ${run.subject}`
    const key = run.callId ?? `${agent.commonEvent(run.event)} ${about}`
    const last = open.get(key)
    // An event without an id can repeat with the very same input, as a turn's end does in a loop.
    const isSameFiring =
      last && run.startedAt - last.at < SLACK_MS && last.step.runs.every(({ gateId }) => gateId !== run.gateId)
    if (last && (run.callId || isSameFiring)) {
      last.step.runs.push(run)
      continue
    }
    const kind = agent.eventKind(run.event)
    const call = kind === 'after-tool' || kind === 'tool-failed' ? begun.get(about) : undefined
    const step = call && outcomeOf(call) === null ? call : stepOf(run)
    if (step === call) step.runs.push(run)
    else steps.push(step)
    open.set(key, { step, at: run.startedAt })
    if (kind === 'before-tool' && !run.callId) begun.set(about, step)
  }
  for (const step of steps) step.outcome = outcomeOf(step)
  return steps
}

function stepOf(run: LooseRun): Step {
  const { id, startedAt: at, agentId, agentType, promptId, tool, subject, event } = run
  const kind = STEP_KINDS[agent.eventKind(event)] ?? 'event'
  const text = kind === 'event' ? `${event} ${subject}`.trim() : kind === 'start' ? '' : subject
  const unknown = { input: null, outcome: null, fromTranscript: false, estimatedGateIds: [] }
  return { id, kind, at, agentId, agentType, promptId, text, tool, runs: [run], ...unknown }
}

const STEP_KINDS: Partial<Record<EventKind, Step['kind']>> = {
  'session-start': 'start',
  'subagent-start': 'start',
  prompt: 'prompt',
  'turn-end': 'reply',
  'subagent-end': 'reply',
  'before-tool': 'call',
  'after-tool': 'call',
  'tool-failed': 'call',
  'other-call': 'call',
}

function outcomeOf({ runs }: Step): CallOutcome | null {
  const on = (...kinds: EventKind[]) => runs.filter(({ event }) => kinds.includes(agent.eventKind(event)))
  if (on('before-tool', 'prompt').some(({ verdict }) => verdict === 'block')) return 'blocked'
  if (on('tool-failed').length > 0) return 'failed'
  return on('after-tool').length > 0 ? 'ok' : null
}

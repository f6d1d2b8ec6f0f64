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
  const open = new Map<string, Step>()
  for (const run of runs) {
    const key = run.callId ?? `${run.event} ${run.agentId} ${run.subject}`
    const step = open.get(key)
    // An event without an id can repeat with the very same input, as a turn's end does in a loop.
    const isSameFiring =
      step && run.startedAt - step.at < SLACK_MS && step.runs.every(({ gateId }) => gateId !== run.gateId)
    if (step && (run.callId || isSameFiring)) {
      step.runs.push(run)
    } else {
      const next = stepOf(run)
      open.set(key, next)
      steps.push(next)
    }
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

import { isStopEvent, isToolEvent } from '@/hooks-client/protocol/events'
import type { Outcome } from '@/hooks-client/protocol/transcript'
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
    // An event without an id can repeat with the very same input, as Stop does in a loop.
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
  const kind = kindOf(run)
  const text = kind === 'event' ? `${event} ${subject}`.trim() : kind === 'start' ? '' : subject
  const unknown = { input: null, outcome: null, fromTranscript: false, estimatedGateIds: [] }
  return { id, kind, at, agentId, agentType, promptId, text, tool, runs: [run], ...unknown }
}

function kindOf({ event }: LooseRun): Step['kind'] {
  if (event === 'UserPromptSubmit') return 'prompt'
  if (event === 'SessionStart' || event === 'SubagentStart') return 'start'
  if (isStopEvent(event)) return 'reply'
  return isToolEvent(event) && !event.startsWith('Permission') ? 'call' : 'event'
}

function outcomeOf({ runs }: Step): Outcome | null {
  const stops = ({ event, verdict }: StepRun) =>
    verdict === 'block' && (event === 'PreToolUse' || event === 'UserPromptSubmit')
  if (runs.some(stops)) return 'blocked'
  if (runs.some(({ event }) => event === 'PostToolUseFailure')) return 'failed'
  return runs.some(({ event }) => event === 'PostToolUse') ? 'ok' : null
}

import { eventRules, isToolEvent } from '@/core/agents/claude-code/events'
import type { HookInput } from '@/core/wire/run'
import type { DraftEntry, DraftFiring } from './steps'

export interface Speaker {
  session: string
  /** The `--agent` of a main thread, or a subagent's type. */
  agentType: string | undefined
}

/** As much of what a firing's hooks read as the transcript holds. */
export function hookInputOf(step: DraftEntry, firing: DraftFiring, { session, agentType }: Speaker): HookInput {
  const { event } = firing
  const input: HookInput = { hook_event_name: event, session_id: session }
  const set = (field: string, value: unknown) => {
    if (value !== undefined) input[field] = value
  }
  const { matcherField, keepsWorking } = eventRules(event)
  if (matcherField) set(matcherField, firing.target)
  set('cwd', step.cwd)
  set('prompt_id', step.promptId)
  set('agent_id', step.agentId)
  set('agent_type', agentType)
  if (isToolEvent(event)) {
    set('tool_name', step.tool)
    set('tool_input', step.input)
    set('tool_use_id', step.kind === 'call' ? step.id : firing.callId)
  } else if (step.kind === 'prompt') {
    set('prompt', step.text)
  } else if (step.kind === 'reply' && keepsWorking) {
    set('stop_hook_active', step.afterStopBlock)
    set('last_assistant_message', step.text)
  }
  return input
}

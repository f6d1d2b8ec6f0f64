import type { HookInput } from '../../wire/run'
import type { HookEvent } from '../claude-code/events'

const NATIVE_EVENTS: Record<string, HookEvent | null> = {
  preToolUse: 'PreToolUse',
  permissionRequest: 'PermissionRequest',
  postToolUse: 'PostToolUse',
  postToolUseFailure: 'PostToolUseFailure',
  userPromptSubmitted: 'UserPromptSubmit',
  userPromptTransformed: null,
  agentStop: 'Stop',
  subagentStart: 'SubagentStart',
  subagentStop: 'SubagentStop',
  sessionStart: 'SessionStart',
  sessionEnd: 'SessionEnd',
  preCompact: 'PreCompact',
  notification: 'Notification',
  errorOccurred: null,
}

/** Copilot takes a hook under either name of an event, and gives it an input in that name's style. */
export const EVENTS: Record<string, HookEvent | null> = {
  ...NATIVE_EVENTS,
  ...Object.fromEntries(Object.values(NATIVE_EVENTS).flatMap((common) => (common ? [[common, common]] : []))),
}

export function commonEvent(event: string): string {
  return (Object.hasOwn(EVENTS, event) && EVENTS[event]) || event
}

/** The first of these whose fields are all there names the event. */
const TELLING_FIELDS: [event: string, ...fields: string[]][] = [
  ['postToolUse', 'toolResult'],
  ['postToolUseFailure', 'toolName', 'error'],
  ['preToolUse', 'toolName'],
  ['errorOccurred', 'error'],
  ['userPromptTransformed', 'transformedPrompt'],
  ['userPromptSubmitted', 'prompt'],
  ['subagentStop', 'agentName', 'stopReason'],
  ['agentStop', 'stopReason'],
  // Only under the common name does it have this field.
  ['SubagentStart', 'agentName', 'agent_id'],
  ['subagentStart', 'agentName'],
  ['preCompact', 'trigger'],
  ['sessionStart', 'source'],
  ['sessionEnd', 'reason'],
]

export function nameEvent(input: Partial<HookInput>): string | null {
  if (typeof input.hookName === 'string' && Object.hasOwn(EVENTS, input.hookName)) return input.hookName
  return TELLING_FIELDS.find(([, ...fields]) => fields.every((field) => field in input))?.[0] ?? null
}

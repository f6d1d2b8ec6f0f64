/** How Claude Code treats the hooks of one event. */
export interface EventRules {
  /** The input field that a matcher is tested against. Without one, the matcher is ignored. */
  matcherField?: string
  /** Seconds, for a command handler that sets no `timeout`. */
  timeoutSeconds: number
  /**
   * What refuses the action. `exit-2` includes `decision: "block"`, `json` is the event's own field alone, and
   * `failure` is any exit status but 0. Absent where a hook cannot refuse.
   */
  refusedBy?: 'exit-2' | 'json' | 'failure'
  /** A refusal keeps the agent working, so a hook that is missing or fails is never taken as one. */
  keepsWorking?: true
  /** `continue: false` ends the turn. */
  halts?: true
  /** The verdict for `additionalContext`. Absent where it goes nowhere. */
  context?: 'context' | 'warn' | 'block'
  /** Plain stdout reaches the model too. */
  readsPlainText?: true
}

const DEFAULT = { timeoutSeconds: 600 } as const
const TOOL = { ...DEFAULT, matcherField: 'tool_name' } as const
const GUARD = { ...DEFAULT, refusedBy: 'exit-2' } as const
const PROMPT = { ...GUARD, halts: true, readsPlainText: true } as const
const STOP = { ...GUARD, keepsWorking: true, halts: true, context: 'block' } as const

const RULES = {
  PreToolUse: { ...TOOL, ...GUARD, halts: true, context: 'warn' },
  PermissionRequest: { ...TOOL, refusedBy: 'json' },
  PermissionDenied: TOOL,
  PostToolUse: { ...TOOL, ...GUARD, halts: true, context: 'warn' },
  PostToolUseFailure: { ...TOOL, ...GUARD, context: 'warn' },
  PostToolBatch: { ...GUARD, halts: true, context: 'warn' },
  UserPromptSubmit: { ...PROMPT, context: 'context', timeoutSeconds: 30 },
  UserPromptExpansion: { ...PROMPT, context: 'warn', matcherField: 'command_name' },
  PreSkillShellCommand: { ...TOOL, ...GUARD },
  Stop: STOP,
  SubagentStop: { ...STOP, matcherField: 'agent_type' },
  SubagentStart: { ...DEFAULT, matcherField: 'agent_type', context: 'context' },
  StopFailure: { ...DEFAULT, matcherField: 'error' },
  Interrupt: DEFAULT,
  MessageDisplay: { timeoutSeconds: 10 },
  SessionStart: { ...DEFAULT, matcherField: 'source', context: 'context', readsPlainText: true },
  SessionEnd: { timeoutSeconds: 1.5, matcherField: 'reason' },
  Setup: { ...DEFAULT, matcherField: 'trigger', context: 'context' },
  PreCompact: { ...GUARD, matcherField: 'trigger', context: 'context', readsPlainText: true },
  PostCompact: { ...DEFAULT, matcherField: 'trigger' },
  PreModelSwitch: { ...GUARD, matcherField: 'to_model', timeoutSeconds: 30 },
  PostModelSwitch: { matcherField: 'to_model', timeoutSeconds: 30, context: 'warn' },
  TaskCreated: GUARD,
  TaskCompleted: { ...GUARD, keepsWorking: true },
  TeammateIdle: { ...GUARD, keepsWorking: true, halts: true },
  Notification: { ...DEFAULT, matcherField: 'notification_type', context: 'warn' },
  Elicitation: { ...GUARD, matcherField: 'mcp_server_name' },
  ElicitationResult: { ...GUARD, matcherField: 'mcp_server_name' },
  ConfigChange: { ...GUARD, matcherField: 'source' },
  InstructionsLoaded: { ...DEFAULT, matcherField: 'load_reason' },
  FileChanged: { ...DEFAULT, matcherField: 'file_path' },
  CwdChanged: DEFAULT,
  DirectoryAdded: { ...DEFAULT, matcherField: 'source' },
  WorktreeCreate: { ...DEFAULT, refusedBy: 'failure' },
  WorktreeRemove: { ...DEFAULT, refusedBy: 'failure' },
} as const satisfies Record<string, EventRules>

export type HookEvent = keyof typeof RULES
type EventWith<Rules> = { [Event in HookEvent]: (typeof RULES)[Event] extends Rules ? Event : never }[HookEvent]
export type BlockingEvent = EventWith<{ refusedBy: string }>
/** The events on which `additionalContext` informs the model and forces nothing. */
export type ContextEvent = Exclude<EventWith<{ context: 'context' | 'warn' }>, 'PreCompact'>

export const HOOK_EVENTS = Object.keys(RULES) as readonly HookEvent[]

/** Claude Code adds events monthly. One that we do not know is read by the protocol's general rules. */
const UNKNOWN_EVENT: EventRules = { ...GUARD, halts: true, context: 'warn' }

export function isHookEvent(event: string): event is HookEvent {
  return Object.hasOwn(RULES, event)
}

export function eventRules(event: string): EventRules {
  return isHookEvent(event) ? RULES[event] : UNKNOWN_EVENT
}

/** Whether the event is about one tool call, so that its input has `tool_name` and `tool_input`. */
export function isToolEvent(event: string): boolean {
  return eventRules(event).matcherField === 'tool_name'
}

export function canBlock(event: string): boolean {
  return eventRules(event).refusedBy !== undefined
}

export function defaultTimeoutSeconds(event: string, handlerType = 'command'): number {
  if (handlerType === 'prompt') return 30
  if (handlerType === 'agent') return 60
  return eventRules(event).timeoutSeconds
}

/** The text that a matcher is tested against, or null where the event ignores matchers. */
export function matcherTarget(input: { hook_event_name: string; [field: string]: unknown }): string | null {
  const { matcherField } = eventRules(input.hook_event_name)
  const target = matcherField && input[matcherField]
  if (typeof target !== 'string') return null
  return input.hook_event_name === 'FileChanged' ? target.slice(target.lastIndexOf('/') + 1) : target
}

export function isStopEvent(event: string): boolean {
  return event === 'Stop' || event === 'SubagentStop'
}

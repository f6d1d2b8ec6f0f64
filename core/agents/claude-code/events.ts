import { type EventKind, endsTurn, isAboutCall } from '../kinds'
import type { OutputField } from './verdict-output'

/** How Claude Code treats the hooks of one event. */
export interface EventRules {
  kind: EventKind
  /** The input field that a matcher is tested against. Without one, the matcher is ignored. */
  matcherField?: string
  /** Every value of that field, where they are few and known. */
  targets?: readonly string[]
  /** A comma or a space makes the matcher a regex. */
  splitsOnBarOnly?: true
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
  /** What a hook prints as it succeeds is shown to the user, or used. */
  showsText?: true
  /** What it reads of `hookSpecificOutput`; the rest is dropped unread. Absent where it takes none. */
  output?: readonly OutputField[]
  /** The last line of stdout must be a folder's path, or the action fails. */
  needsPath?: true
  /** The input field that holds the text that the event is about. */
  messageField?: string
  /** The input's own fields, with values that a test case need not spell out. */
  usualInput?: object
  /** The types of handler that it does not run. */
  refusesTypes?: readonly string[]
}

const DEFAULT = { kind: 'other', timeoutSeconds: 600 } as const
const NOTICE = { ...DEFAULT, kind: 'notice' } as const
const GUARD = { ...DEFAULT, refusedBy: 'exit-2' } as const
const TOOL = { ...DEFAULT, matcherField: 'tool_name' } as const
const TOOL_GUARD = { ...TOOL, ...GUARD } as const
const WARNS = { context: 'warn', output: ['additionalContext'] } as const
const INFORMS = { ...WARNS, context: 'context' } as const
const PERMISSION = ['permissionDecision', 'permissionDecisionReason'] as const
const PROMPT = { ...GUARD, halts: true, readsPlainText: true, messageField: 'prompt' } as const
const PROMPT_OUTPUT = ['additionalContext', 'suppressOriginalPrompt'] as const
const REPLY = { messageField: 'last_assistant_message' } as const
const STOP = { ...GUARD, ...WARNS, ...REPLY, keepsWorking: true, halts: true, context: 'block' } as const
const STOP_INPUT = { stop_hook_active: false, last_assistant_message: '', background_tasks: [], session_crons: [] }
const SUBAGENT = {
  matcherField: 'agent_type',
  usualInput: { agent_id: 'a0000000000000000', agent_type: 'general-purpose' },
}
const START = { ...DEFAULT, refusesTypes: ['prompt', 'agent', 'http'] } as const
const NO_CONVERSATION = { refusesTypes: ['prompt', 'agent'] }
const COMPACT = { ...NO_CONVERSATION, matcherField: 'trigger', targets: ['manual', 'auto'], showsText: true } as const
const TASK = { ...GUARD, messageField: 'task_subject', usualInput: { task_id: '1' } } as const
const ELICITATION = { ...GUARD, matcherField: 'mcp_server_name', output: ['action', 'content'] } as const

const RULES = {
  PreToolUse: {
    ...TOOL_GUARD,
    kind: 'before-tool',
    halts: true,
    context: 'warn',
    output: [...PERMISSION, 'updatedInput', 'additionalContext'],
  },
  PermissionRequest: { ...TOOL, kind: 'permission', refusedBy: 'json', output: ['decision'] },
  PermissionDenied: { ...TOOL, kind: 'denied', output: ['retry'] },
  PostToolUse: {
    ...TOOL_GUARD,
    kind: 'after-tool',
    halts: true,
    context: 'warn',
    output: ['additionalContext', 'updatedToolOutput', 'updatedMCPToolOutput', 'classifierContext'],
    usualInput: { tool_response: {}, duration_ms: 1 },
  },
  PostToolUseFailure: {
    ...TOOL_GUARD,
    ...WARNS,
    kind: 'tool-failed',
    usualInput: { error: 'Exit code 1', is_interrupt: false, duration_ms: 1 },
  },
  PostToolBatch: { ...GUARD, ...WARNS, halts: true, usualInput: { tool_calls: [] } },
  UserPromptSubmit: {
    ...PROMPT,
    ...INFORMS,
    kind: 'prompt',
    timeoutSeconds: 30,
    output: [...PROMPT_OUTPUT, 'sessionTitle'],
  },
  UserPromptExpansion: { ...PROMPT, ...WARNS, matcherField: 'command_name', output: PROMPT_OUTPUT },
  PreSkillShellCommand: { ...TOOL_GUARD, kind: 'other-call', halts: true, output: [...PERMISSION, 'updatedInput'] },
  Stop: { ...STOP, kind: 'turn-end', usualInput: STOP_INPUT },
  SubagentStop: { ...STOP, ...SUBAGENT, kind: 'subagent-end', usualInput: { ...STOP_INPUT, ...SUBAGENT.usualInput } },
  SubagentStart: { ...DEFAULT, ...INFORMS, ...SUBAGENT, kind: 'subagent-start' },
  StopFailure: { ...NOTICE, ...REPLY, matcherField: 'error', splitsOnBarOnly: true },
  Interrupt: DEFAULT,
  MessageDisplay: {
    kind: 'display',
    timeoutSeconds: 10,
    output: ['displayContent'],
    messageField: 'delta',
    usualInput: { turn_id: 'turn', message_id: 'message', index: 0, final: true, delta: '' },
  },
  SessionStart: {
    ...START,
    kind: 'session-start',
    context: 'context',
    matcherField: 'source',
    targets: ['startup', 'resume', 'clear', 'compact', 'fork'],
    readsPlainText: true,
    output: ['additionalContext', 'initialUserMessage', 'sessionTitle', 'watchPaths', 'reloadSkills'],
    usualInput: { source: 'startup' },
  },
  SessionEnd: {
    ...NOTICE,
    ...NO_CONVERSATION,
    timeoutSeconds: 1.5,
    matcherField: 'reason',
    usualInput: { reason: 'other' },
  },
  Setup: {
    ...START,
    kind: 'setup',
    output: ['additionalContext'],
    matcherField: 'trigger',
    targets: ['init', 'maintenance'],
    usualInput: { trigger: 'init' },
  },
  PreCompact: {
    ...GUARD,
    ...COMPACT,
    context: 'context',
    readsPlainText: true,
    usualInput: { trigger: 'manual', custom_instructions: null },
  },
  PostCompact: { ...NOTICE, ...COMPACT, usualInput: { trigger: 'manual', compact_summary: '' } },
  PreModelSwitch: { ...GUARD, matcherField: 'to_model', timeoutSeconds: 30, output: PERMISSION },
  PostModelSwitch: { ...NOTICE, ...WARNS, matcherField: 'to_model', timeoutSeconds: 30, readsPlainText: true },
  TaskCreated: TASK,
  TaskCompleted: { ...TASK, keepsWorking: true },
  TeammateIdle: { ...GUARD, keepsWorking: true, halts: true },
  Notification: { ...NOTICE, ...WARNS, matcherField: 'notification_type', messageField: 'message' },
  Elicitation: { ...ELICITATION, messageField: 'message' },
  ElicitationResult: ELICITATION,
  ConfigChange: { ...GUARD, matcherField: 'source' },
  InstructionsLoaded: { ...NOTICE, matcherField: 'load_reason' },
  FileChanged: { ...NOTICE, matcherField: 'file_path', splitsOnBarOnly: true, output: ['watchPaths'] },
  CwdChanged: { ...NOTICE, output: ['watchPaths'] },
  DirectoryAdded: { ...NOTICE, matcherField: 'source' },
  WorktreeCreate: { ...DEFAULT, refusedBy: 'failure', showsText: true, needsPath: true, output: ['worktreePath'] },
  WorktreeRemove: { ...DEFAULT, refusedBy: 'failure' },
} as const satisfies Record<string, EventRules>

export type HookEvent = keyof typeof RULES
type EventWith<Rules> = { [Event in HookEvent]: (typeof RULES)[Event] extends Rules ? Event : never }[HookEvent]
export type BlockingEvent = EventWith<{ refusedBy: string }>
/** The events on which `additionalContext` is taken and forces nothing. */
export type ContextEvent = Exclude<EventWith<{ context: 'context' | 'warn' }>, 'PreCompact'> | 'Setup'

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
  return isAboutCall(eventRules(event).kind)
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
  return endsTurn(eventRules(event).kind)
}

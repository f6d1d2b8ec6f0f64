// What Claude Code 2.1.358 gives a command hook. Whatever else a gate reads must come from somewhere else.

import { type HookEvent, isHookEvent } from './events'

const names = (text: string) => text.split(/\s+/)

const VARIABLES = names(`CLAUDE_PROJECT_DIR CLAUDE_CODE_SESSION_ID CLAUDE_PID CLAUDECODE CLAUDE_CODE_ENTRYPOINT
  CLAUDE_EFFORT CLAUDE_CODE_REMOTE`)
const WITH_ENV_FILE = ['SessionStart', 'Setup', 'CwdChanged', 'FileChanged']

export function providesVariable(name: string, event: string, isPlugin: boolean): boolean {
  if (name === 'CLAUDE_ENV_FILE') return WITH_ENV_FILE.includes(event)
  return VARIABLES.includes(name) || (isPlugin && /^CLAUDE_(?:PLUGIN|SKILL)_/.test(name))
}

/** Some come only with some events or in a subagent. */
const COMMON = `session_id transcript_path cwd hook_event_name prompt_id agent_id agent_type permission_mode model effort
  context_window`
const CALL = 'tool_name tool_input tool_use_id'
const STOP = 'stop_hook_active last_assistant_message background_tasks session_crons'
const SWITCH = `from_model to_model requested_model source context_tokens prompt_cache_warm cache_ttl
  estimated_cache_write_usd pricing`
const TASK = 'task_id task_subject task_description teammate_name team_name'
const ELICITATION = 'mcp_server_name mode elicitation_id'

const FIELDS: Record<HookEvent, string> = {
  PreToolUse: CALL,
  PermissionRequest: 'tool_name tool_input permission_suggestions',
  PermissionDenied: `${CALL} reason`,
  PostToolUse: `${CALL} tool_response duration_ms`,
  PostToolUseFailure: `${CALL} error is_interrupt duration_ms`,
  PostToolBatch: 'tool_calls',
  UserPromptSubmit: 'prompt session_title',
  UserPromptExpansion: 'expansion_type command_name command_args command_source prompt',
  PreSkillShellCommand: `${CALL} command_name command_source invoked_by`,
  Stop: STOP,
  SubagentStop: `${STOP} agent_transcript_path`,
  SubagentStart: 'agent_id',
  StopFailure: 'error error_details last_assistant_message',
  Interrupt: 'source reason',
  MessageDisplay: 'turn_id message_id index final delta',
  SessionStart: 'source session_title',
  SessionEnd: 'reason',
  Setup: 'trigger',
  PreCompact: 'trigger custom_instructions',
  PostCompact: 'trigger compact_summary',
  PreModelSwitch: SWITCH,
  PostModelSwitch: SWITCH,
  TaskCreated: TASK,
  TaskCompleted: TASK,
  TeammateIdle: 'teammate_name team_name',
  Notification: 'message title notification_type',
  Elicitation: `${ELICITATION} message url requested_schema`,
  ElicitationResult: `${ELICITATION} action content`,
  ConfigChange: 'source file_path',
  InstructionsLoaded: 'file_path memory_type load_reason globs trigger_file_path parent_file_path',
  FileChanged: 'file_path event',
  CwdChanged: 'old_cwd new_cwd',
  DirectoryAdded: 'directory source',
  WorktreeCreate: 'name',
  WorktreeRemove: 'worktree_path',
}

const TOOL_FIELDS = new Map([
  ['Bash', 'command description timeout run_in_background dangerouslyDisableSandbox'],
  ['Read', 'file_path offset limit pages'],
  ['Write', 'file_path content'],
  ['Edit', 'file_path old_string new_string replace_all'],
  ['MultiEdit', 'file_path edits'],
  ['NotebookEdit', 'notebook_path new_source cell_id cell_type edit_mode'],
  ['Glob', 'pattern path'],
  ['WebFetch', 'url prompt'],
  ['WebSearch', 'query allowed_domains blocked_domains'],
])

/** The fields of an event's input, its own first. Null for an event that is not known. */
export function inputFields(event: string): string[] | null {
  return isHookEvent(event) ? names(`${FIELDS[event]} ${COMMON}`) : null
}

/** The fields that `tool_input` may have with these tools. Null where one of them is not known. */
export function toolFields(tools: string[]): string[] | null {
  const known = tools.flatMap((tool) => TOOL_FIELDS.get(tool) ?? [])
  return known.length > 0 && known.length === tools.length ? known.flatMap(names) : null
}

/** Every word in the name of a field. */
export const FIELD_WORDS = new Set(
  [COMMON, ...Object.values(FIELDS), ...TOOL_FIELDS.values()].join(' ').split(/[\s_]+/),
)

import type { HookEvent } from '@/core/agents/claude-code/events'

interface Common {
  session_id: string
  transcript_path: string
  cwd: string
  /** From the first prompt on. */
  prompt_id?: string
  permission_mode?: string
  /** Inside a subagent. */
  agent_id?: string
  agent_type?: string
}

interface ToolCall {
  tool_name: string
  tool_input: Record<string, unknown>
}
type IdentifiedCall = ToolCall & { tool_use_id: string }

interface Stop {
  /** True when the agent is carrying on because a Stop hook blocked. */
  stop_hook_active: boolean
  last_assistant_message?: string
  background_tasks?: { id: string; type: string; status: string; description: string }[]
  session_crons?: Record<string, unknown>[]
}

interface Task {
  task_id: string
  task_subject: string
  task_description?: string
}

interface ModelSwitch {
  from_model: string
  to_model: string
  requested_model: string
  source: string
}

interface Fields {
  PreToolUse: IdentifiedCall
  PermissionRequest: ToolCall & { permission_suggestions?: Record<string, unknown>[] }
  PermissionDenied: IdentifiedCall & { reason: string }
  PostToolUse: IdentifiedCall & { tool_response: unknown; duration_ms?: number }
  PostToolUseFailure: IdentifiedCall & { error: string; is_interrupt?: boolean; duration_ms?: number }
  PostToolBatch: { tool_calls: (IdentifiedCall & { tool_response?: unknown })[] }
  UserPromptSubmit: { prompt: string }
  UserPromptExpansion: {
    expansion_type: string
    command_name: string
    command_args: string
    command_source: string
    prompt: string
  }
  PreSkillShellCommand: IdentifiedCall & { command_name: string; command_source: string; invoked_by: string }
  Stop: Stop
  SubagentStop: Stop & { agent_id: string; agent_type: string; agent_transcript_path: string }
  SubagentStart: { agent_id: string; agent_type: string }
  StopFailure: { error: string; last_assistant_message?: string }
  Interrupt: { source: string; reason: string }
  MessageDisplay: { turn_id: string; message_id: string; index: number; final: boolean; delta: string }
  SessionStart: { source: string; model?: string }
  SessionEnd: { reason: string }
  Setup: { trigger: string }
  PreCompact: { trigger: string; custom_instructions: string | null }
  PostCompact: { trigger: string; compact_summary: string }
  PreModelSwitch: ModelSwitch
  PostModelSwitch: ModelSwitch
  TaskCreated: Task
  TaskCompleted: Task
  TeammateIdle: { teammate_name: string; team_name: string }
  Notification: { message: string; title?: string; notification_type: string }
  Elicitation: { mcp_server_name: string; message: string; mode?: string }
  ElicitationResult: { mcp_server_name: string; action: string; content?: Record<string, unknown> }
  ConfigChange: { source: string; file_path?: string }
  InstructionsLoaded: { file_path: string; memory_type: string; load_reason: string }
  FileChanged: { file_path: string; event: string }
  CwdChanged: { old_cwd: string; new_cwd: string }
  DirectoryAdded: { directory: string; source: string }
  WorktreeCreate: { name: string }
  WorktreeRemove: { worktree_path: string }
}

/** What a hook reads on an event. With several events, `hook_event_name` tells them apart. */
export type HookInputOf<Event extends HookEvent = HookEvent> = {
  [Name in Event]: Common & Fields[Name] & { hook_event_name: Name }
}[Event]

export interface ToolInputs {
  Bash: { command: string; description?: string; timeout?: number; run_in_background?: boolean }
  Read: { file_path: string; offset?: number; limit?: number }
  Write: { file_path: string; content: string }
  Edit: { file_path: string; old_string: string; new_string: string; replace_all?: boolean }
  NotebookEdit: { notebook_path: string; new_source: string }
  Glob: { pattern: string; path?: string }
  Grep: { pattern: string; path?: string; glob?: string }
  WebFetch: { url: string; prompt: string }
  WebSearch: { query: string }
  Agent: { description: string; prompt: string; subagent_type?: string }
}

/** Narrows `tool_input` to the named built-in tools. */
export function isTool<Input extends ToolCall, Name extends keyof ToolInputs>(
  input: Input,
  ...names: Name[]
): input is Input & { tool_input: ToolInputs[Name] } {
  return (names as string[]).includes(input.tool_name)
}

import type { HookInput } from '../../wire/run'
import type { HookVariables } from '../agent'
import { parseAnswer } from '../answer'
import { type Dialect, renamed } from '../dialect'
import { EVENTS, nameEvent } from './events'

export const TOOLS = new Map([
  ['bash', 'Bash'],
  ['powershell', 'PowerShell'],
  ['create', 'Write'],
  ['edit', 'Edit'],
  ['str_replace_editor', 'Edit'],
  ['apply_patch', 'Edit'],
  ['view', 'Read'],
  ['grep', 'Grep'],
  ['rg', 'Grep'],
  ['glob', 'Glob'],
  ['web_fetch', 'WebFetch'],
  ['web_search', 'WebSearch'],
  ['ask_user', 'AskUserQuestion'],
  ['update_todo', 'TodoWrite'],
  ['task', 'Agent'],
])

const FIELDS = {
  sessionId: 'session_id',
  transcriptPath: 'transcript_path',
  toolName: 'tool_name',
  toolArgs: 'tool_input',
  toolInput: 'tool_input',
  toolResult: 'tool_response',
  tool_result: 'tool_response',
  agentId: 'agent_id',
  agentType: 'agent_type',
  response: 'last_assistant_message',
}
const FILE_FIELDS = { path: 'file_path', file_text: 'content', old_str: 'old_string', new_str: 'new_string' }

/** VS Code's inputs are much like those that Copilot gives under the common names, but have a call's id or a transcript. */
function recognises(input: Partial<HookInput>, { COPILOT_PROJECT_DIR: project }: HookVariables): boolean {
  const { timestamp, transcript_path: path } = input
  if (typeof timestamp === 'number') return typeof input.sessionId === 'string'
  if (typeof timestamp !== 'string' || !input.session_id || !input.cwd || 'tool_use_id' in input) return false
  if (path !== undefined) return /[\\/]session-state[\\/][^\\/]+[\\/]events\.jsonl$/.test(String(path))
  return project !== '' || 'tool_name' in input
}

export const copilotDialect: Dialect = {
  name: 'copilot',
  recognises,
  nameEvent,
  commonEvents: EVENTS,
  commonTools: Object.fromEntries(TOOLS),
  commonFields(input) {
    const common = renamed(input, FIELDS)
    // Earlier releases sent the arguments as a string of JSON.
    return typeof common.tool_input === 'string'
      ? { ...common, tool_input: parseAnswer(common.tool_input) ?? common.tool_input }
      : common
  },
  toolFields: { Read: FILE_FIELDS, Write: FILE_FIELDS, Edit: FILE_FIELDS, Agent: { agent_type: 'subagent_type' } },
}

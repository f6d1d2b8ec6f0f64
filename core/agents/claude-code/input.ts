import type { HookInput } from '../../wire/run'
import type { Occasion, ToolCall } from '../agent'
import { toolKind } from './tools'

export const FILE_FIELDS = ['file_path', 'notebook_path']
const TOOL_SUBJECTS = ['command', ...FILE_FIELDS, 'url', 'query', 'pattern', 'skill', 'description', 'prompt']
const SAID = ['prompt', 'last_assistant_message']
const EVENT_SUBJECTS = [...SAID, 'delta', 'message', 'file_path', 'task_subject', 'source', 'reason', 'trigger']

/** The first of these fields that holds any text. */
export function textIn(record: unknown, ...fields: string[]): string | null {
  for (const field of fields) {
    const value = (record as Record<string, unknown> | null | undefined)?.[field]
    if (typeof value === 'string' && value !== '') return value
  }
  return null
}

export function readInput(input: HookInput): Occasion {
  return {
    sessionId: textIn(input, 'session_id'),
    promptId: textIn(input, 'prompt_id'),
    callId: textIn(input, 'tool_use_id'),
    agentId: textIn(input, 'agent_id'),
    agentType: textIn(input, 'agent_type'),
    model: textIn(input, 'model'),
    tool: textIn(input, 'tool_name'),
    toolInput: input.tool_input,
    said: textIn(input, ...SAID),
  }
}

export function subjectOf(input: HookInput): string {
  return input.tool_input ? subjectOfCall(input.tool_input) : (textIn(input, ...EVENT_SUBJECTS) ?? '')
}

function subjectOfCall(input: unknown): string {
  return textIn(input, ...TOOL_SUBJECTS) ?? JSON.stringify(input ?? {})
}

export function readCall(tool: string | null, input: unknown): ToolCall {
  const kind = toolKind(tool ?? '')
  const [file, url] = [textIn(input, ...FILE_FIELDS), textIn(input, 'url')]
  const { description: _, ...essence } = Object(input)
  return {
    kind,
    subject: subjectOfCall(input),
    command: textIn(input, 'command'),
    file,
    url,
    target: file ?? url ?? (tool === 'Grep' ? textIn(input, 'path') : null),
    subagent: kind === 'subagent' ? (textIn(input, 'subagent_type') ?? 'general-purpose') : null,
    essence,
  }
}

export function onlySubagentType(input: unknown): object | null {
  const type = textIn(input, 'subagent_type')
  return type ? { subagent_type: type } : null
}

/** Claude Code names a transcript's folder after it, and it is `cwd` or a folder above. */
export function launchDirOf(input: HookInput): string | null {
  const cwd = textIn(input, 'cwd')
  const folder = textIn(input, 'transcript_path')?.split(/[\\/]/).at(-2)
  if (!cwd || !folder) return cwd
  const candidate = cwd.slice(0, folder.length)
  const isAncestor = /^([\\/]|$)/.test(cwd.slice(folder.length))
  return isAncestor && candidate.replace(/[^a-zA-Z0-9]/g, '-') === folder ? candidate : cwd
}

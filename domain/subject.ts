import type { HookInput } from '@/hooks-client/protocol/run'

const TOOL_FIELDS = [
  'command',
  'file_path',
  'notebook_path',
  'url',
  'query',
  'pattern',
  'skill',
  'description',
  'prompt',
]
const EVENT_FIELDS = [
  'prompt',
  'last_assistant_message',
  'delta',
  'message',
  'file_path',
  'task_subject',
  'source',
  'reason',
  'trigger',
]

export function textField(record: unknown, field: string): string | null {
  const value = (record as Record<string, unknown> | null | undefined)?.[field]
  return typeof value === 'string' && value !== '' ? value : null
}

function firstText(record: unknown, fields: string[]): string | null {
  for (const field of fields) {
    const text = textField(record, field)
    if (text) return text
  }
  return null
}

/** What a gate was looking at: the command, the path, the prompt. */
export function subjectOf(input: HookInput): string {
  const toolInput = input.tool_input
  if (toolInput) return firstText(toolInput, TOOL_FIELDS) ?? JSON.stringify(toolInput)
  return firstText(input, EVENT_FIELDS) ?? ''
}

export function fileOf(input: unknown): string | null {
  return textField(input, 'file_path') ?? textField(input, 'notebook_path')
}

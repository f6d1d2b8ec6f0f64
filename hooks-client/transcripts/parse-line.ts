import { parseJson } from '../files/json'
import { type AgentLine, LINE_SCHEMAS, type Line } from './line-schemas'

/** Claude Code's own bookkeeping, which says nothing about hooks or the conversation. */
const BOOKKEEPING = new Set([
  'agent-color',
  'agent-name',
  'ai-title',
  'api-request',
  'api-request-blob',
  'api-request-route',
  'api-request-shape',
  'atis-latch',
  'attribution-snapshot',
  'call-started',
  'cost-state',
  'custom-title',
  'file-history-snapshot',
  'last-prompt',
  'mode',
  'permission-mode',
  'pr-link',
  'queue-operation',
  'summary',
  'tag',
  'tools-used',
  'worktree-state',
])

const ATTACHMENTS = new Set([
  'async_hook_response',
  'hook_additional_context',
  'hook_blocking_error',
  'hook_cancelled',
  'hook_deferred_tool',
  'hook_non_blocking_error',
  'hook_permission_decision',
  'hook_stopped_continuation',
  'hook_success',
  'hook_system_message',
  'queued_command',
])

export type ParsedLine =
  { kind: 'line'; line: Line | AgentLine } | { kind: 'unknown'; type: string } | { kind: 'bad' | 'skipped' }

const BAD: ParsedLine = { kind: 'bad' }
const SKIPPED: ParsedLine = { kind: 'skipped' }

interface Outline {
  type?: unknown
  attachment?: { type?: unknown } | null
  data?: { type?: unknown } | null
}

export function parseLine(raw: string | null): ParsedLine {
  // Trimming also takes a carriage return and a byte order mark.
  const text = raw?.trim()
  if (text === '') return SKIPPED
  const json = text?.startsWith('{') ? (parseJson(text) as Outline | undefined) : null
  if (typeof json?.type !== 'string') return BAD
  const { type } = json
  if (BOOKKEEPING.has(type) || (type === 'progress' && json.data?.type !== 'hook_progress')) return SKIPPED
  if (!Object.hasOwn(LINE_SCHEMAS, type)) return { kind: 'unknown', type }

  const attached = json.attachment?.type
  if (type === 'attachment' && typeof attached === 'string' && !ATTACHMENTS.has(attached)) {
    return attached.includes('hook') ? { kind: 'unknown', type: attached } : SKIPPED
  }
  const { data } = LINE_SCHEMAS[type as keyof typeof LINE_SCHEMAS].safeParse(json)
  return data ? { kind: 'line', line: data } : BAD
}

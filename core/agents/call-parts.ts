import { isPlainObject, omit } from 'es-toolkit'
import type { HookInput } from '../wire/run'
import { FILE_FIELDS, textIn } from './claude-code/input'
import { patchIn } from './dialect'
import { anyAgent } from './registry'

export interface Edit {
  file: string
  before: string
  after: string
}

/** A tool call taken apart, to be shown. */
export interface CallParts {
  command: string | null
  edits: Edit[]
  /** Every argument that those two leave out, under its common name. */
  others: Record<string, unknown>
}

const NEW_TEXT_FIELDS = ['new_string', 'content', 'new_source']
const PATCH_HEADING = /^[ \t]*\*\*\* (Add|Update|Delete) File: (.+)$/m

function editsInPatch(patch: string): Edit[] {
  const parts = patch.replaceAll('\r\n', '\n').split(PATCH_HEADING)
  const edits: Edit[] = []
  for (let at = 1; at < parts.length; at += 3) {
    const [action, name = '', body = ''] = parts.slice(at, at + 3)
    const lines = body.split('\n')
    const side = (mark: string): string =>
      lines.flatMap((line) => (line[0] === ' ' || line[0] === mark ? line.slice(1) : [])).join('\n')
    const destination = /^\*\*\* Move to: (.+)$/m.exec(body)?.[1]
    const fate = action === 'Delete' ? ' (deleted)' : destination ? ` (moved to ${destination})` : ''
    edits.push({ file: name.trim() + fate, before: side('-'), after: side('+') })
  }
  return edits
}

export function partsOfCall(tool: string | null, toolInput: unknown): CallParts {
  const kind = anyAgent.toolKind(tool ?? '')
  const { input } = anyAgent.commonCall({ tool: tool ?? '', input: toolInput })
  const fields = isPlainObject(input) ? input : { input }
  const command = kind === 'shell' && textIn(fields, 'command')
  // The agent words a command's description afresh each time. Another tool's may be what it sends.
  if (command) return { command, edits: [], others: omit(fields, ['command', 'description']) }
  const patched = kind === 'write' ? editsInPatch(patchIn(toolInput) ?? '') : []
  if (patched.length > 0) return { command: null, edits: patched, others: {} }
  const file = kind === 'write' && textIn(fields, ...FILE_FIELDS)
  if (!file) return { command: null, edits: [], others: fields }
  const changes: unknown[] = Array.isArray(fields.edits) && fields.edits.length > 0 ? fields.edits : [fields]
  return {
    command: null,
    edits: changes.map((change) => ({
      file,
      before: textIn(change, 'old_string') ?? '',
      after: textIn(change, ...NEW_TEXT_FIELDS) ?? '',
    })),
    others: omit(fields, [...FILE_FIELDS, ...NEW_TEXT_FIELDS, 'old_string', 'edits']),
  }
}

/** What a tool gave back, where a hook ran after it. An edit's result only repeats the edit. */
export function resultOfCall(input: HookInput): unknown {
  const { tool_name: tool, tool_response: response, error } = anyAgent.commonFields(input)
  if (anyAgent.toolKind(String(tool)) === 'write') return error
  const printed = [textIn(response, 'stdout'), textIn(response, 'stderr')].filter(Boolean).join('\n')
  return typeof Object(response).stdout === 'string' ? printed : (response ?? error)
}

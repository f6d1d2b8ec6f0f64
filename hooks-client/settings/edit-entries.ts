import type { Node } from 'jsonc-parser'
import { withValue } from './edit-json'
import type { Handler, HookFile } from './hook-file'
import { parseJsonDocument } from './json-document'

// These add, change and take away whole entries of a JSON file. Taking away one that was added gives back the same bytes.

/** What would make a copy of an entry pass for the original, or run the original's command on Windows. */
const OWN_KEYS = ['name', 'statusMessage', 'command', 'bash', 'powershell']

export const isJson = ({ source, file }: Handler): boolean =>
  source !== 'agent' && source !== 'skill' && file.endsWith('.json')

export function withCommand(text: string, { path, commandKey = 'command' }: Handler, command: string): string {
  return withValue(text, [...path, commandKey], command)
}

/** Puts a copy of a handler's entry, with another command, right after it. */
export function withCopy(text: string, handler: Handler, command: string): string {
  const { offset, length, parent } = parseJsonDocument(text, handler).nodeAt(handler.path) as Node
  const end = offset + length
  const copy = OWN_KEYS.filter((key) => key !== (handler.commandKey ?? 'command')).reduce(
    (entry, key) => withValue(entry, [key], undefined),
    withCommand(text.slice(offset, end), { ...handler, path: [] }, command),
  )
  const next = parent?.children?.find((sibling) => sibling.offset > offset)
  const separator = next
    ? text.slice(end, next.offset)
    : `,${text.slice(text.slice(0, offset).trimEnd().length, offset)}`
  return text.slice(0, end) + separator + copy + text.slice(end)
}

export const withoutEntry = (text: string, { path }: Handler): string => withValue(text, path, undefined)

/** Adding or taking away an entry moves those after it, so the last is dealt with first. */
export const lastFirst = <Edit extends { handler: Handler }>(edits: Edit[], { handlers }: HookFile): Edit[] =>
  edits.toSorted((a, b) => handlers.indexOf(b.handler) - handlers.indexOf(a.handler))

import type { Node } from 'jsonc-parser'
import { withValue } from './edit-json'
import { type Handler, type HookFile, valueAt } from './hook-file'
import { parseJsonDocument } from './json-document'

// These add, change and take away whole entries of a JSON file. Taking away one that was added gives back the same bytes.

/** What would make a copy of an entry pass for the original, or run the original's command on Windows. */
const OWN_KEYS = ['name', 'statusMessage', 'command', 'bash', 'powershell']

/** The path of a handler in a group: `hooks`, its event, the group's place, `hooks`, its own place. */
export const GROUPED = 5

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

/** A group or an event that it leaves empty goes with it. */
export function withoutEntry(text: string, handler: Handler): string {
  const { value } = parseJsonDocument(text, handler)
  const isOnly = (path: Handler['path']) => Object(valueAt(value, path.slice(0, -1))).length === 1
  let { path } = handler
  if (path.length === GROUPED && isOnly(path)) path = path.slice(0, 3)
  if (path.length === 3 && isOnly(path)) path = path.slice(0, 2)
  return withValue(text, path, undefined)
}

/** Adding or taking away an entry moves those after it, so the last is dealt with first. */
export const lastFirst = <Edit extends { handler: Handler }>(edits: Edit[], { handlers }: HookFile): Edit[] =>
  edits.toSorted((a, b) => handlers.indexOf(b.handler) - handlers.indexOf(a.handler))

import { unwrapCommand, withNewlines } from '@/core/shell/wrapped-command'
import type { CandidateHandler } from './project'

const SEPARATOR = ']: '
/** No command is this long, and it bounds the search for where one ends. */
const LONGEST_COMMAND = 100_000
/** `[BLOCKED]` or `[Style Guide]` is how some gates open a reason. */
const TAG = /^(?:[\w-]+|[A-Z][\w-]*(?: [A-Z][\w-]*)+)$/
/** With these taken out, a command that still holds a quote was cut short. */
const QUOTED = /\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs

/** The command behind a label, which is the command itself, wrapped or not, or a `statusMessage`. */
export function commandOf(label: string, handlers: CandidateHandler[]): string {
  const command = unwrapCommand(label) ?? label
  const configured = handlers.find(
    (handler) => handler.command === command || handler.command === withNewlines(command),
  )
  if (configured) return configured.command
  const [only, another] = handlers.filter((handler) => handler.statusMessage === label)
  return only && !another ? only.command : command
}

/** Whether several handlers show this label, so that it names none of them. */
export function isShared(label: string, handlers: CandidateHandler[]): boolean {
  return handlers.filter((handler) => handler.statusMessage === label).length > 1
}

/** Takes `[command]: reason` apart. Either half may itself hold `]: `, so the known commands are tried first. */
export function splitRefusal(text: string, known: string[]): { command?: string; reason: string } {
  if (!text.startsWith('[')) return { reason: text }
  const ends: number[] = []
  for (let end = text.indexOf(SEPARATOR); end > 0 && end < LONGEST_COMMAND; end = text.indexOf(SEPARATOR, end + 1)) {
    if (ends.push(end) === 20) break
  }
  const splits = ends.map((end) => {
    const label = text.slice(1, end)
    const original = unwrapCommand(label)
    return { command: original ?? label, reason: text.slice(end + SEPARATOR.length), wrapped: original !== null }
  })
  const certain =
    splits.find(({ command }) => known.includes(command)) ??
    splits.find(({ command, wrapped }) => wrapped && !/['"]/.test(command.replace(QUOTED, '')))
  const [first] = splits
  return certain ?? (first && !TAG.test(first.command) ? first : { reason: text })
}

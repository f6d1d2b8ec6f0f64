import { uniqBy } from 'es-toolkit'
import { pluginCommand, pluginName, splitPluginCommand, writtenAs } from '@/core/shell/plugin-command'
import { unwrapCommand, withNewlines } from '@/core/shell/wrapped-command'
import type { CandidateHandler } from './project'

const SEPARATOR = ']: '
/** No command is this long, and it bounds the search for where one ends. */
const LONGEST_COMMAND = 100_000
/** `[BLOCKED]` or `[Style Guide]` is how some gates open a reason. */
const TAG = /^(?:[\w-]+|[A-Z][\w-]*(?: [A-Z][\w-]*)+)$/
/** Claude Code ends the reason of a plugin's hook with this. */
const PLUGIN_NOTE = /\n\nThis hook comes from the (\S+) plugin\.$/
/** With these taken out, a command that still holds a quote was cut short. */
const QUOTED = /\\.|'[^']*'|"(?:[^"\\]|\\.)*"/gs

/** The command behind a label, which is the command itself, wrapped or not, or a `statusMessage`. */
export function commandOf(label: string, handlers: CandidateHandler[]): string {
  const command = unwrapCommand(label) ?? label
  const [configured] = handlersBehind(command, handlers)
  if (configured) return configured.command
  const [only, another] = handlers.filter((handler) => handler.statusMessage === label)
  return only && !another ? only.command : command
}

/** Whether several handlers show this label, so that it names none of them. */
export function isShared(label: string, handlers: CandidateHandler[]): boolean {
  const command = unwrapCommand(label) ?? label
  return (
    handlers.filter((handler) => handler.statusMessage === label).length > 1 ||
    handlersBehind(command, handlers).length > 1
  )
}

/** Only a wrapped command names its plugin, so a plain one may be that of several. */
function handlersBehind<Handler extends { command: string }>(command: string, handlers: Handler[]): Handler[] {
  const found = writtenAs(command, handlers)
  return uniqBy(found.length > 0 ? found : writtenAs(withNewlines(command), handlers), (handler) => handler.command)
}

/** Takes `[command]: reason` apart. Either half may itself hold `]: `, so the known commands are tried first. */
export function splitRefusal(refusal: string, known: string[]): { command?: string; reason: string } {
  const pluginId = PLUGIN_NOTE.exec(refusal)?.[1]
  const text = refusal.replace(PLUGIN_NOTE, '')
  const handlers = known.map((command) => ({ command }))
  if (!text.startsWith('[')) return { reason: text }
  const ends: number[] = []
  for (let end = text.indexOf(SEPARATOR); end > 0 && end < LONGEST_COMMAND; end = text.indexOf(SEPARATOR, end + 1)) {
    if (ends.push(end) === 20) break
  }
  const splits = ends.map((end) => {
    const label = text.slice(1, end)
    const original = unwrapCommand(label)
    const { plugin = pluginId && pluginName(pluginId), command } = splitPluginCommand(original ?? label)
    const fits = handlersBehind(pluginCommand(plugin, command), handlers)
    const reason = text.slice(end + SEPARATOR.length)
    return {
      command: fits[0]?.command ?? pluginCommand(plugin, command),
      reason,
      wrapped: original !== null,
      fits: fits.length,
    }
  })
  const certain =
    splits.find(({ fits }) => fits > 0) ??
    splits.find(({ command, wrapped }) => wrapped && !/['"]/.test(command.replace(QUOTED, '')))
  if (certain && certain.fits > 1) return { reason: certain.reason }
  const [first] = splits
  return certain ?? (first && !TAG.test(first.command) ? first : { reason: text })
}

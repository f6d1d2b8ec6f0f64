import { uniqBy } from 'es-toolkit'
import { pluginCommand, pluginName, splitPluginCommand, writtenAs } from '@/core/shell/plugin-command'
import { unwrapCommand, withNewlines } from '@/core/shell/wrapped-command'
import type { CandidateHandler } from './project'
import type { DraftFiring, HookRecord } from './steps'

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

/**
 * Where plugins share a command and each of them did the same, it does not matter which record is whose, so each is
 * given one. Only their times cannot be told apart, and are dropped.
 */
export function shareOut(firing: DraftFiring, handlers: CandidateHandler[]): DraftFiring {
  if (handlers.filter(({ command }) => splitPluginCommand(command).plugin).length < 2) return firing
  const share = <Item extends { label?: string }>(items: Item[], deedOf: (item: Item) => string | null): Item[] =>
    items.map((item) => {
      const owners = item.label ? handlersBehind(item.label, handlers) : []
      const copies = items.filter(({ label }) => label === item.label)
      const areAlike = deedOf(item) !== null && copies.every((copy) => deedOf(copy) === deedOf(item))
      const arePlugins = owners.length > 1 && owners.every(({ command }) => splitPluginCommand(command).plugin)
      if (!arePlugins || copies.length !== owners.length || !areAlike) return item
      return { ...item, label: owners[copies.indexOf(item)]?.command, durationMs: undefined }
    })
  const resultOf = (record: HookRecord) =>
    record.type === 'result' ? JSON.stringify([record.exitCode, record.stdout, record.stderr, record.failure]) : null
  const records = share(firing.records, resultOf)
  // A summary tells who blocked by which of its hooks have no time.
  const hasRefusal = records.some(({ type }) => type === 'refusal')
  return { ...firing, records, started: share(firing.started, () => (hasRefusal ? null : 'ran')) }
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

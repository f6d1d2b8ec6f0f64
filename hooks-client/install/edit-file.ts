import { isDeepStrictEqual } from 'node:util'
import type { Mode } from '@/core/shell/mode-line'
import { splitPluginCommand } from '@/core/shell/plugin-command'
import { EXEC_SHELL, execScript, wrapOpening } from '@/core/shell/wrapped-command'
import { type Handler, type HookFile, valueAt } from '../settings/hook-file'
import { modeOf } from '../settings/mode-of'
import { type Range, type Spelling, spellingOf } from './formats'

type Edit = Range & { text: string }

/**
 * A file's text with these handlers wrapped or unwrapped. Null unless it reads back as the same document with just
 * that change, which a YAML alias, for one, can prevent. A wrapped one keeps its mode, unless `modeFor` gives another.
 */
export function editFile(
  file: HookFile,
  handlers: Handler[],
  wrap: boolean,
  modeFor: (handler: Handler) => Mode | null = modeOf,
): string | null {
  const spelling = spellingOf(file, file.text)
  const edits = handlers.flatMap((handler) => editsOf(handler, file.text, spelling, wrap, modeFor(handler)))
  let after = ''
  let copied = 0
  for (const { start, end, text } of edits.sort((a, b) => a.start - b.start)) {
    after += file.text.slice(copied, start) + text
    copied = end
  }
  after += file.text.slice(copied)

  // The copy parts what aliases had joined.
  const expected = asJson(spelling.value)
  for (const handler of handlers) {
    const { command, ...others } = valuesOf(handler, wrap, modeFor(handler))
    Object.assign(Object(valueAt(expected, handler.path)), { [handler.commandKey ?? 'command']: command, ...others })
  }
  return expected && isDeepStrictEqual(asJson(spellingOf(file, after).value), expected) ? after : null
}

const asJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null))

/** What a handler's entry holds once it is wrapped or unwrapped. */
export function valuesOf(
  { entry, command, plugin }: Handler,
  wrap: boolean,
  mode = modeOf({ entry }),
): { command: unknown; args?: unknown[] } {
  const { args } = entry
  if (!Array.isArray(args))
    return { command: (wrap ? wrapOpening(plugin, mode) : '') + splitPluginCommand(command).command }
  if (!wrap) return { command: entry.command, args }
  return { command: EXEC_SHELL, args: ['-c', execScript(plugin), entry.command, ...args] }
}

/** In exec form the program moves, as it is spelled, from `command` to the shell's arguments, and back. */
function editsOf(
  { path, entry, plugin, commandKey = 'command' }: Handler,
  text: string,
  spelling: Spelling,
  wrap: boolean,
  mode: Mode | null,
): Edit[] {
  const command = spelling.stringAt([...path, commandKey])
  if (!command) return []
  if (!entry.args)
    return [{ ...command, text: wrap ? command.wrapped(wrapOpening(plugin, mode)) : command.unwrapped() }]
  const args = spelling.listAt([...path, 'args'])
  if (!args) return []
  const [first, , program, next] = args.items
  if (wrap) {
    const added = ['"-c"', JSON.stringify(execScript(plugin)), text.slice(command.start, command.end)]
    const start = first?.start ?? args.start
    return [
      { ...command, text: JSON.stringify(EXEC_SHELL) },
      { start, end: start, text: added.join(args.separator) + (first ? args.separator : '') },
    ]
  }
  if (!first || !program) return []
  return [
    { ...command, text: text.slice(program.start, program.end) },
    { start: first.start, end: next?.start ?? program.end, text: '' },
  ]
}

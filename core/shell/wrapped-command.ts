import { type Mode, modeLine, readModeLine } from './mode-line'
import { pluginCommand } from './plugin-command'

// These forms are committed to users' repos, so every later release must recognise them.

/** It has a line to itself, so that a command with a syntax error is recorded too. */
export const WRAP_OPENING = 'test -s ~/.gatewatch/record && . ~/.gatewatch/record\n'

/** Nothing else tells a run of its plugin for sure: a nested session's hooks inherit `CLAUDE_PLUGIN_ROOT`. */
const PLUGIN_LINE = /^_gw_plugin=([\w.-]+)\n/
const pluginLine = (plugin?: string): string => (plugin ? `_gw_plugin=${plugin}\n` : '')

/** The lines that go before a shell command. */
export const wrapOpening = (plugin?: string, mode: Mode | null = null): string =>
  WRAP_OPENING + modeLine(mode) + pluginLine(plugin)

/** The mode of a wrapped command, as written or as a transcript has it. */
export function modeIn(text: string): Mode | null {
  const command = withNewlines(text)
  return command.startsWith(WRAP_OPENING) ? readModeLine(command.slice(WRAP_OPENING.length)).mode : null
}

/** An exec-form hook becomes `/bin/sh -c SCRIPT PROGRAM ARGS...`, so the shell reads none of its words. */
export const EXEC_SHELL = '/bin/sh'
const EXEC_CLOSING = `_gw_form=exec\n${WRAP_OPENING}exec "$0" "$@"`
export const execScript = (plugin?: string): string => pluginLine(plugin) + EXEC_CLOSING

/** The program and arguments inside a wrapped exec-form hook's words; null for any others. */
export function unwrapWords([shell, flag, script, ...words]: unknown[]): unknown[] | null {
  const isWrapper = shell === EXEC_SHELL && flag === '-c' && String(script).replace(PLUGIN_LINE, '') === EXEC_CLOSING
  return isWrapper && words.length > 0 ? words : null
}

/** A command as the tap was given it, with its plugin named as everywhere else. */
export function tappedCommand(given: string): string {
  const text = given.slice(readModeLine(given).line.length)
  const [line = '', plugin] = PLUGIN_LINE.exec(text) ?? []
  return pluginCommand(plugin, text.slice(line.length))
}

/** An exec-form hook that was pointed at the tap by hand, with its words joined. */
const THROUGH_TAP = /^(?:\/bin\/)?sh \S*\/\.gatewatch\/tap -c /

/** The original of a wrapped exec-form hook whose words were joined by spaces, as in a transcript. */
function unwrapJoinedWords(text: string): string | null {
  if (THROUGH_TAP.test(text)) return text.replace(THROUGH_TAP, '')
  if (!text.startsWith(`${EXEC_SHELL} -c _gw_`)) return null
  const script = withNewlines(text).slice(`${EXEC_SHELL} -c `.length)
  const plugin = PLUGIN_LINE.exec(script)?.[1]
  const opening = `${execScript(plugin)} `
  return script.startsWith(opening) ? pluginCommand(plugin, script.slice(opening.length)) : null
}

/** Releases up to 0.2.0 quoted the command. */
const QUOTED_OPENING = `[ -s ~/.gatewatch/tap ] && set -- ~/.gatewatch/tap; exec /bin/sh "$@" -c '`
/** Follows each single quote of the original, which has just closed the quoting: a literal quote, then reopen. */
const AFTER_QUOTE = `\\''`

/** The command that runs `command` through the tap where there is one, and as before where there is none. */
export function wrapCommand(command: string): string {
  return WRAP_OPENING + command
}

/** Claude Code's transcripts have a symbol in place of each newline of a command. */
export const withNewlines = (label: string): string => label.replaceAll('␤', '\n')

/** The original of a wrapped command, as written or as a transcript has it. Null for any text that no release could have made. */
export function unwrapCommand(text: string): string | null {
  const command = text.includes('\n') || !withNewlines(text).startsWith(WRAP_OPENING) ? text : withNewlines(text)
  const spans = originalSpans(command)
  if (!spans) return unwrapJoinedWords(text)
  if (command.startsWith(WRAP_OPENING)) return tappedCommand(command.slice(WRAP_OPENING.length))
  return spans.map(([start, end]) => command.slice(start, end)).join('')
}

type Span = [start: number, end: number]

/** Where the original's characters lie in a wrapped command. */
export function originalSpans(command: string): Span[] | null {
  if (command.startsWith(WRAP_OPENING)) {
    const start = WRAP_OPENING.length + readModeLine(command.slice(WRAP_OPENING.length)).line.length
    return [[start + (PLUGIN_LINE.exec(command.slice(start))?.[0].length ?? 0), command.length]]
  }
  if (!command.startsWith(QUOTED_OPENING)) return null
  const spans: Span[] = []
  let start = QUOTED_OPENING.length
  // Release 0.2.0 does not know today's wrapper, and puts its own around it.
  if (command.startsWith(WRAP_OPENING, start)) start += WRAP_OPENING.length
  for (;;) {
    const quote = command.indexOf(`'`, start)
    if (quote === command.length - 1) return [...spans, [start, quote]]
    if (quote < 0 || !command.startsWith(AFTER_QUOTE, quote + 1)) return null
    spans.push([start, quote + 1])
    start = quote + 1 + AFTER_QUOTE.length
  }
}

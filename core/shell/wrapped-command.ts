// These forms are committed to users' repos, so every later release must recognise them.

/** It has a line to itself, so that a command with a syntax error is recorded too. */
export const WRAP_OPENING = 'test -s ~/.gatewatch/record && . ~/.gatewatch/record\n'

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
  return spans?.map(([start, end]) => command.slice(start, end)).join('') ?? null
}

type Span = [start: number, end: number]

/** Where the original's characters lie in a wrapped command. */
export function originalSpans(command: string): Span[] | null {
  if (command.startsWith(WRAP_OPENING)) return [[WRAP_OPENING.length, command.length]]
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

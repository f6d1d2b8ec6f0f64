// This form is committed to users' repos, so every later release must recognise it.
export const WRAP_OPENING = `[ -s ~/.gatewatch/tap ] && set -- ~/.gatewatch/tap; exec /bin/sh "$@" -c '`
export const WRAP_CLOSING = `'`
/** Follows each single quote of the original, which has just closed the quoting: a literal quote, then reopen. */
export const AFTER_QUOTE = `\\''`

/** The command that runs `command` through the tap where there is one, and as before where there is none. */
export function wrapCommand(command: string): string {
  return WRAP_OPENING + command.replaceAll(`'`, `'${AFTER_QUOTE}`) + WRAP_CLOSING
}

/** The original of a wrapped command. Null for any text that `wrapCommand` could not have made. */
export function unwrapCommand(command: string): string | null {
  if (!command.startsWith(WRAP_OPENING)) return null
  const original = command.slice(WRAP_OPENING.length, -WRAP_CLOSING.length).replaceAll(`'${AFTER_QUOTE}`, `'`)
  return wrapCommand(original) === command ? original : null
}

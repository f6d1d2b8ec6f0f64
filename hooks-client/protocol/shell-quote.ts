/** Any text as one shell word, which the shell neither splits nor expands. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`
}

/** For a command that is shown to be copied: a plain word stays bare. */
export function shellQuote(text: string): string {
  return /^\w[\w.-]*$/.test(text) ? text : singleQuoted(text)
}

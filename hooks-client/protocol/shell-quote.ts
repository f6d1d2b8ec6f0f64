/** Any text as one shell word, which the shell neither splits nor expands. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`
}

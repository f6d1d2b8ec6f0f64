import { simpleCommands } from './commands'

const WHOLE_WORD = /(?<![^\s;&|(])(?:"[^"]*"|'[^']*'|[^\s;&|()<>"']+)(?![^\s;&|)<>])/g

export const fromRoot = (path: string): string => path.replace(/^(?:\.\/)+/, '')

/** A command with these relative paths started at the project's root. Null unless the shell would then read the same words, but for these paths. */
export function anchoredCommand(command: string, paths: string[]): string | null {
  const anchored = command.replace(WHOLE_WORD, (word) => {
    const quote = /^["']/.exec(word)?.[0] ?? ''
    const path = quote ? word.slice(1, -1) : word
    return paths.includes(path) ? `"$CLAUDE_PROJECT_DIR"/${quote}${fromRoot(path)}${quote}` : word
  })
  const wordsOf = (text: string) => simpleCommands(text).flatMap(({ words }) => words.map((word) => word.text))
  const [before, after] = [wordsOf(command), wordsOf(anchored)]
  const wanted = before.map((word) => (paths.includes(word) ? `$CLAUDE_PROJECT_DIR/${fromRoot(word)}` : word))
  // A shell that is handed the path as its code would split it again.
  const isCode = before.some((word, at) => paths.includes(word) && /^-[a-z]*c$/.test(before[at - 1] ?? ''))
  return !isCode && paths.every((path) => before.includes(path)) && `${after}` === `${wanted}` ? anchored : null
}

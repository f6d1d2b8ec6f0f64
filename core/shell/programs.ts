import type { SimpleCommand, Word } from './commands'

/** Reserved words that may stand before a program, or alone. */
const KEYWORD = /^(?:if|then|elif|else|fi|while|until|do|done|esac|!|\{|\})$/
const ASSIGNMENT = /^[A-Za-z_]\w*=/
const FLAG_OR_DURATION = /^-|^[\d.]+[smh]?$/
export const SHELL = /^(?:sh|bash|zsh|dash|ksh|fish)$/

/** Programs that run their arguments as a command, each with those of its flags that take a value. */
export type Wrappers = ReadonlyMap<string, RegExp | null>

/** Gate names rest on this list, so a change to it renames users' gates. */
export const WRAPPERS: Wrappers = new Map([
  ['env', /^-[uC]$/],
  ['nice', /^-n$/],
  ['npx', /^(?:-p|--package)$/],
  ['sudo', /^-u$/],
  ['timeout', /^-[sk]$/],
  ['xargs', /^-[InPLd]$/],
  ...'bunx exec gtimeout nohup pnpx setsid stdbuf time uvx'.split(' ').map((name) => [name, null] as const),
])

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
}

/** A command's words from its program on, and the variables that it sets for that program. */
export function programWords({ words }: Pick<SimpleCommand, 'words'>): { assignments: Word[]; words: Word[] } {
  const found = words.findIndex(({ text }) => !KEYWORD.test(text) && !ASSIGNMENT.test(text))
  const start = found < 0 ? words.length : found
  return { assignments: words.slice(0, start).filter(({ text }) => !KEYWORD.test(text)), words: words.slice(start) }
}

/**
 * Where the options of a launcher end: the place, from `start` on, of the first word that is no flag, value of one,
 * duration or assignment. A flag that `stopsAt` matches ends them too.
 */
export function endOfOptions(
  words: Word[],
  start: number,
  takesValue: (flag: string) => unknown,
  stopsAt?: RegExp,
): number {
  for (let at = start; at < words.length; at++) {
    const { text } = words[at] as Word
    if (stopsAt?.test(text)) return at
    if (takesValue(text)) at++
    else if (!FLAG_OR_DURATION.test(text) && !ASSIGNMENT.test(text)) return at
  }
  return words.length
}

/** Any text as one shell word, which the shell neither splits nor expands. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`
}

/** For a command that is shown to be copied: a plain word stays bare. */
export function shellQuote(text: string): string {
  return /^\w[\w.-]*$/.test(text) ? text : singleQuoted(text)
}

import type { Expansion, SimpleCommand, Word } from '../../shell/commands'
import { programWords } from '../../shell/programs'

// What keeps Claude Code from telling what a command will run. It then starts a hook whatever its `if` says.

/** Outside quotes, what it does not take apart: a group, a function's body, `case`, and brace expansion. */
const OPAQUE_WORD = /^(?:\{|case)$|(?<!\$)\{[^{}]*,/
/** The shell's own variables, which it trusts inside a longer quoted text. */
const TRUSTED = /^\$(?:PWD|OLDPWD|PATH|USER|LOGNAME|SHELL|TMPDIR|HOSTNAME|UID|PPID|RANDOM|SECONDS|LINENO|[?$!#])$/

/** The variables that the command sets, each with its value, or null where only running it would tell. */
export function variablesSetIn(commands: SimpleCommand[]): Map<string, string | null> {
  const values = new Map<string, string | null>([['$HOME', '~']])
  for (const command of commands) {
    const { assignments, words } = programWords(command)
    const [program, ...rest] = words
    if (program?.text === 'read') for (const { text } of rest) values.set(`$${text}`, null)
    for (const { text } of program ? (program.text === 'export' ? rest : []) : assignments) {
      const [, name, value = ''] = /^(\w+)=(.*)/s.exec(text) ?? []
      if (name) values.set(`$${name}`, /[$`]/.test(value.replaceAll('$HOME', '')) ? null : value)
    }
  }
  return values
}

/** What it cannot tell. Only of one plain command does it know the program without knowing the arguments. */
export function doubtIn(
  source: string,
  { commands, expansions }: { commands: SimpleCommand[]; expansions: Expansion[] },
  values: Map<string, string | null>,
): 'nothing' | 'arguments' | 'everything' {
  if (commands.some(({ words }) => words.some(({ unquoted }) => OPAQUE_WORD.test(unquoted)))) return 'everything'
  const variables = expansions.filter((expansion) => !isKnown(expansion, values))
  const substitutions = commands
    .flatMap((command) => programWords(command).words)
    .filter((word) => isSubstitution(word) && !source.includes(`'${word.text}'`))
  if (variables.length + substitutions.length === 0) return 'nothing'
  const args = plainArguments(commands)
  const bare = new Set([...args].map(({ unquoted }) => unquoted))
  const areArguments =
    variables.every(({ text, stands }) => stands === 'bare' && bare.has(text)) &&
    substitutions.every((word) => args.has(word))
  return areArguments ? 'arguments' : 'everything'
}

function isKnown({ text, stands }: Expansion, values: Map<string, string | null>): boolean {
  const value = values.get(text)
  if (typeof value === 'string') return stands !== 'bare' || !/\s/.test(value)
  return stands === 'in-text' && (value === null || TRUSTED.test(text))
}

/** One inside a longer quoted text does not count, nor does the `cat` of a here-document. */
function isSubstitution({ text, unquoted }: Word): boolean {
  const opening = /\$\((?!\(|cat <<)|`/.exec(text)
  return opening !== null && (opening.index === 0 || /\$\(\)|`/.test(unquoted))
}

/** None, unless the whole is one command with no assignment and no redirection. */
function plainArguments(commands: SimpleCommand[]): Set<Word> {
  const [only, ...others] = commands.filter(({ isNested }) => !isNested)
  if (!only || others.length + only.writes.length + only.stdin.length > 0) return new Set()
  const { assignments, words } = programWords(only)
  return new Set(assignments.length > 0 ? [] : words.slice(1))
}

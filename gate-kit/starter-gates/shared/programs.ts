import { memoize } from '@/core/memoize'
import { type SimpleCommand, simpleCommands, type Word } from '@/core/shell/commands'
import { baseName, endOfOptions, programWords, SHELL, WRAPPERS, type Wrappers } from '@/core/shell/programs'

/** One program that a shell command starts. */
export interface Program {
  name: string
  args: string[]
  /** What stood before it: `sudo`, `xargs`, `NAME=value`. */
  prefixes: string[]
  /** As it was written, with its folder if it had one. */
  path: string
  writes: string[]
  stdin: string
  /** The operator that follows it, such as `|`. */
  next: string
  /** Whether what was piped so far goes no further. */
  endsPipeline: boolean
}

const MAX_DEPTH = 8
const MAX_PROGRAMS = 10_000

/** A guard names nothing, so it is free to see past more. */
const ALL_WRAPPERS: Wrappers = new Map([
  ...WRAPPERS,
  ['builtin', null],
  ['command', null],
  ['doas', /^-[uC]$/],
  ['sudo', /^(?:-[ugChpDRT]|--user|--group)$/],
  ['xargs', /^-[InPLdaEs]$/],
])

const textsOf = (words: Word[]): string[] => words.map(({ text }) => text)

export function isShell(name: string): boolean {
  return SHELL.test(name)
}

/** Every program that a command would start, past `sudo` and its kin, and inside `sh -c`, `eval` and `find -exec`. */
function programsIn(script: string, depth = 0): Program[] {
  if (depth > MAX_DEPTH) throw new Error('the command is nested too deeply to read')
  const commands = simpleCommands(script)
  // A guard that ran into its timeout would let the command through.
  if (commands.length > MAX_PROGRAMS) throw new Error(`the command starts more than ${MAX_PROGRAMS} programs`)
  return commands.flatMap((command) => programsStartedBy(command, depth))
}

function programsStartedBy(command: SimpleCommand, depth: number): Program[] {
  const { assignments, words } = programWords(command)
  if (words[0]?.text === 'for' || assignments.length + words.length + command.writes.length === 0) return []
  const start = pastWrappers(words)
  const [path = '', ...args] = textsOf(words.slice(start))
  const [name, stdin] = [baseName(path), command.stdin.join('\n')]
  const prefixes = textsOf([...assignments, ...words.slice(0, start)])
  const { next } = command
  const endsPipeline = depth === 0 && !command.isNested && /^(?:&&|\|\||;|&)$/.test(next)
  const program = { name, path, args, prefixes, writes: textsOf(command.writes), stdin, next, endsPipeline }

  if (name === 'eval') return [program, ...programsIn(args.join(' '), depth + 1)]
  if (isShell(name)) {
    const flag = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg))
    return [program, ...programsIn(flag < 0 ? stdin : (args[flag + 1] ?? ''), depth + 1)]
  }
  const exec = name === 'find' && depth < MAX_DEPTH ? args.findIndex((arg) => /^-exec(?:dir)?$/.test(arg)) : -1
  if (exec < 0) return [program]
  return [
    program,
    ...programsStartedBy({ words: words.slice(start + exec + 2), writes: [], stdin: [], next: '' }, depth + 1),
  ]
}

function pastWrappers(words: Word[]): number {
  for (let at = 0; ; ) {
    const name = baseName(words[at]?.text ?? '')
    // `command -v rm` looks a program up and does not run it.
    const looksUp = name === 'command' && /^-[vV]$/.test(words[at + 1]?.text ?? '')
    if (looksUp || !ALL_WRAPPERS.has(name)) return at
    at = endOfOptions(words, at + 1, (flag) => ALL_WRAPPERS.get(name)?.test(flag))
  }
}

/** A program's words without git's own leading flags, so that `git -C site push` reads as `git push`. */
export function plainWords({ name, args }: Program): string[] {
  let at = 0
  while (name === 'git' && args[at]?.startsWith('-'))
    at += /^(?:-[Cc]|--git-dir|--work-tree)$/.test(args[at] ?? '') ? 2 : 1
  return [name, ...args.slice(at)]
}

/**
 * Whether a program starts as one of the phrases does: `git push` matches `git push origin main`. A phrase is read as a
 * command is, so `npx wrangler deploy` and `./deploy.sh` match too.
 */
export function startsWithAny(program: Program, phrases: string[]): boolean {
  const words = plainWords(program)
  return phrases.some((phrase) => wordsOfPhrase(phrase)?.every((word, at) => words[at] === word))
}

const wordsOfPhrase = memoize((phrase: string) => programsIn(phrase).map(plainWords)[0] ?? null)

/** The programs that a tool call starts. None unless it is a shell call. */
export function programsOf(call: { tool_input: Record<string, unknown>; tool_name: string }): Program[] {
  const { command } = call.tool_input
  return typeof command === 'string' && /^(?:Bash|Monitor)$/.test(call.tool_name) ? programsIn(command) : []
}

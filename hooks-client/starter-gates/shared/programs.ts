import { basename } from 'node:path'
import { type SimpleCommand, simpleCommands } from '../../protocol/shell-commands'
import { ASSIGNMENT, KEYWORD, SHELL } from '../../protocol/shell-words'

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
}

const MAX_DEPTH = 8
const MAX_PROGRAMS = 10_000

/** Programs that run their arguments, with those of their flags that take a value. */
const WRAPPERS = new Map([
  ['sudo', /^(?:-[ugChpDRT]|--user|--group)$/],
  ['doas', /^-[uC]$/],
  ['env', /^-[uC]$/],
  ['xargs', /^-[InPLdaEs]$/],
  ['timeout', /^-[sk]$/],
  ['nice', /^-n$/],
  ['npx', /^(?:-p|--package)$/],
  ...['command', 'builtin', 'exec', 'nohup', 'setsid', 'stdbuf', 'time'].map((name) => [name, /^$/] as const),
])

export function isShell(name: string): boolean {
  return SHELL.test(name)
}

/** Every program that a command would start, past `sudo` and its kin, and inside `sh -c`, `eval` and `find -exec`. */
function programsIn(script: string, depth = 0): Program[] {
  if (depth > MAX_DEPTH) throw new Error('the command is nested too deeply to read')
  const commands = simpleCommands(script)
  // A guard that ran into its timeout would let the command through.
  if (commands.length > MAX_PROGRAMS) throw new Error(`the command starts more than ${MAX_PROGRAMS} programs`)
  return commands.flatMap((command) => {
    const words = command.words.map(({ text }) => text)
    const start = words.findIndex((word) => !KEYWORD.test(word))
    if (words[start] === 'for' || (start < 0 && command.writes.length === 0)) return []
    return withInner(toProgram(start < 0 ? [] : words.slice(start), command), depth)
  })
}

function toProgram(words: string[], command?: SimpleCommand): Program {
  let at = 0
  let valueFlag: RegExp | undefined
  for (; at < words.length; at++) {
    const word = words[at] as string
    // `command -v rm` looks a program up and does not run it.
    if (word === 'command' && /^-[vV]$/.test(words[at + 1] ?? '')) break
    if (WRAPPERS.has(basename(word))) valueFlag = WRAPPERS.get(basename(word))
    else if (valueFlag?.test(word)) at++
    else if (!ASSIGNMENT.test(word) && !(valueFlag && /^-|^[\d.]+[smh]?$/.test(word))) break
  }
  const path = words[at] ?? ''
  return {
    name: basename(path),
    path,
    args: words.slice(at + 1),
    prefixes: words.slice(0, at),
    writes: command?.writes.map(({ text }) => text) ?? [],
    stdin: command?.stdin.join('\n') ?? '',
    next: command?.next ?? '',
  }
}

function withInner(program: Program, depth: number): Program[] {
  const { name, args, stdin } = program
  if (name === 'eval') return [program, ...programsIn(args.join(' '), depth + 1)]
  if (isShell(name)) {
    const flag = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg))
    return [program, ...programsIn(flag < 0 ? stdin : (args[flag + 1] ?? ''), depth + 1)]
  }
  const exec = name === 'find' && depth < MAX_DEPTH ? args.findIndex((arg) => /^-exec(?:dir)?$/.test(arg)) : -1
  return exec < 0 ? [program] : [program, ...withInner(toProgram(args.slice(exec + 1)), depth + 1)]
}

/** A program's words without git's own leading flags, so that `git -C site push` reads as `git push`. */
export function plainWords({ name, args }: Program): string[] {
  let at = 0
  while (name === 'git' && args[at]?.startsWith('-'))
    at += /^(?:-[Cc]|--git-dir|--work-tree)$/.test(args[at] ?? '') ? 2 : 1
  return [name, ...args.slice(at)]
}

/** Whether a program starts with the words of one of the phrases: `git push` matches `git push origin main`. */
export function startsWithAny(program: Program, phrases: string[]): boolean {
  const words = plainWords(program)
  return phrases.some((phrase) => phrase.split(' ').every((word, at) => words[at] === word))
}

/** The programs that a tool call starts. None unless it is a shell call. */
export function programsOf(call: { tool_input: Record<string, unknown>; tool_name: string }): Program[] {
  const { command } = call.tool_input
  return typeof command === 'string' && /^(?:Bash|Monitor)$/.test(call.tool_name) ? programsIn(command) : []
}

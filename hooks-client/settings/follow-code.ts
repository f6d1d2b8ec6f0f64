import { homedir } from 'node:os'
import { dirname, isAbsolute, resolve } from 'node:path'
import { isStartedDirectly, SCRIPT_EXTENSION } from '@/core/shell/invocations'
import type { Outline, ShellStep } from '@/core/shell/outline'
import { baseName, SHELL } from '@/core/shell/programs'
import { type Lookup, wordValue } from '@/core/shell/word-value'
import { realPathOf, statOrNull } from '../files/read-file'
import type { Variables } from './script-paths'

const MAX_FILES = 24
const MAX_HOPS = 8
/** At the start of a line, and so in no `try` or `if`. */
const IMPORT = /^(?:import\b[^'"\n]*|\} from |(?:(?:const|let|var) [^=\n]*= *)?require\()['"](\.\.?\/[^'"\n]+)['"]/gm
/** Inline code that begins by running the file named after it. */
const LOADS_ARGUMENT = /^(?:import [\w, ]+; *)?(?:require|import|runpy\.run_path)\((?:process|sys)\.argv\[1\]/
const MODULE_ENDINGS = ['', '.js', '.ts', '.tsx', '.mjs', '.cjs', '.mts', '.json', '.node']

interface ShellCode {
  /** Null for the command itself. */
  file: string | null
  outline: Outline
  /** The program that reads it, as it is written: `bash`, `/bin/sh`. */
  shell: string
}

/** What a gate's command leads to, file by file. */
export interface Trail {
  shells: ShellCode[]
  /** Every file on the way, and whether its stdin is the hook's input. */
  files: Map<string, boolean>
  /** Files that a script loads or starts without looking first, and that are not there. */
  missing: { path: string; file: string | null; line: number }[]
  /** Whether it loads shell code that could not be read, which may define anything. */
  loadsUnseen: boolean
}

interface Reader {
  textOf(path: string): string | null
  /** Of a file, or else of a command. */
  outlineOf(file: string, command: string): Outline
}

/** The program that a script's `#!` line names, past `env`. */
export function shebangTarget(text: string): string | undefined {
  return /^#![ \t]*(?:\S*\/env[ \t]+(?:-\S+[ \t]+)*)?(\S+)/.exec(text)?.[1]
}

/** Follows a command through what it sources and starts. `launched` are the scripts that its inline code starts. */
export function followCode(command: string, launched: string[], variables: Variables, reader: Reader): Trail {
  const trail: Trail = { shells: [], files: new Map(), missing: [], loadsUnseen: false }
  const given: Variables = { HOME: homedir(), ...variables }
  const root = given.CLAUDE_PROJECT_DIR

  function readShell(code: ShellCode, isFed: boolean, outer: Lookup, start?: string): void {
    const { file, outline, shell } = code
    trail.shells.push(code)
    const variable = variablesOf(code, outer)
    const checked = outline.checked.flatMap((word) => wordValue(word, variable) || [])
    const folderAt = foldersOf(outline, variable, start)
    for (const step of outline.steps) {
      const { call, words, line } = step
      const launcher = call.launchers.at(-1) ?? ''
      const isSourced = launcher === 'source' || launcher === '.'
      trail.loadsUnseen ||= call.target.text === 'eval'
      const loader = call.isScript ? -1 : words.findIndex(({ value }) => LOADS_ARGUMENT.test(value))
      if (!isSourced && !call.isScript && !call.target.text.startsWith('$') && loader < 0) continue
      const word = loader < 0 ? words.find(({ value }) => value === call.target.text) : words[loader + 1]
      const written = word && wordValue(word, variable)
      const folder = folderAt(step)
      const isPath = written && (isAbsolute(written) || (folder && (call.isScript || isSourced)))
      const path = isPath ? resolve(folder ?? '/', written) : null
      const text = path === null ? null : reader.textOf(path)
      trail.loadsUnseen ||= isSourced && text === null
      if (!path || !written) continue
      const starter = loader < 0 ? launcher : call.target.text
      const isDirect = loader < 0 && isStartedDirectly(call)
      const reading = isSourced ? shell : isDirect ? (shebangTarget(text ?? '') ?? '/bin/sh') : starter
      const own = (name: string) => (name === '0' ? path : (given[name] ?? null))
      if (text !== null) readFile(path, reading, isFed && readsInput(step, outline), isSourced ? variable : own, folder)
      const isExpected = step.mayFail || step.isAlternative || checked.some((other) => isCheckFor(written, other, root))
      const isFile = isSourced || SCRIPT_EXTENSION.test(path)
      if ((file || loader >= 0) && isFile && !isExpected && isReached(step) && !statOrNull(path))
        trail.missing.push({ path, file, line })
    }
  }

  function isReached({ inFunction }: ShellStep): boolean {
    return !inFunction || isCalled(inFunction, trail)
  }

  function readFile(file: string, shell: string, isFed: boolean, outer: Lookup, start?: string): void {
    if (trail.files.has(file) || trail.files.size >= MAX_FILES) return
    trail.files.set(file, isFed)
    const text = reader.textOf(file) ?? ''
    const isShell = SHELL.test(baseName(shell)) && !/fish$/.test(shell)
    if (isShell) readShell({ file, outline: reader.outlineOf(file, ''), shell }, isFed, outer, start)
    if (!/\.[cm]?[jt]s$/.test(file)) return
    for (const { 1: name = '', index } of [...text.matchAll(IMPORT)].slice(0, 100)) {
      const path = resolve(dirname(realPathOf(file)), name)
      // TypeScript names a source by what it compiles to.
      const found = MODULE_ENDINGS.map((ending) => path + ending)
        .concat(path.replace(/js$/, 'ts'))
        .find(statOrNull)
      const before = found ? '' : text.slice(0, index)
      const isQuoted = before.split('`').length % 2 === 0 || before.lastIndexOf('/*') > before.lastIndexOf('*/')
      if (found) readFile(found, '', false, outer)
      else if (!isQuoted) trail.missing.push({ path, file, line: before.split('\n').length })
    }
  }

  readShell(
    { file: null, outline: reader.outlineOf('', command), shell: '/bin/sh' },
    true,
    (name) => given[name] ?? null,
    root,
  )
  for (const file of launched) readFile(file, '', true, () => null)
  return trail
}

/** The folder in which each step runs. It is unknown past a `cd` that may not happen, or whose target is computed. */
function foldersOf({ steps }: Outline, variable: Lookup, start?: string): (step: ShellStep) => string | undefined {
  const moves = steps.filter(({ call }) => /^(?:cd|pushd|popd)$/.test(call.target.text))
  if (moves.length === 0) return () => start
  if (moves.length > MAX_FILES) return () => undefined
  const order = new Map(steps.map((step, at) => [step, at]))
  return (step) => {
    let folder = start
    for (const move of moves) {
      // A function may be called before or after any other line.
      const isUnordered = step.inFunction ?? move.inFunction
      const isLater = !isUnordered && (order.get(move) ?? 0) > (order.get(step) ?? 0)
      if (isLater || (move.inSubshell && !step.inSubshell)) continue
      const target = move.words.length > 1 && wordValue(move.words.at(-1) as ShellStep['words'][number], variable)
      const next =
        target && target !== '-' && (folder || isAbsolute(target)) ? resolve(folder ?? '/', target) : undefined
      const isSure = !isUnordered && !move.isBranch && !move.inSubshell && !move.mayFail
      folder = isSure || next === folder ? next : undefined
    }
    return folder
  }
}

/** A variable's value is known where it is assigned once, or not at all. */
function variablesOf({ file, outline }: ShellCode, outer: Lookup) {
  const known = new Map<string, string | null>()
  let hops = 0
  return function variable(name: string): string | null {
    if (name === 'BASH_SOURCE') return file
    const [value, ...others] = outline.assigned.get(name) ?? []
    if (value === undefined) return outer(name)
    if (value === null || others.length > 0 || hops >= MAX_HOPS) return null
    if (!known.has(name)) {
      // As in `ROOT=${ROOT:-.}`, where it is read before it is set.
      known.set(name, outer(name))
      hops++
      known.set(name, wordValue(value, variable))
      hops--
    }
    return known.get(name) ?? null
  }
}

/** A test of the file itself or of a folder that holds it, or a redirection that writes it. */
function isCheckFor(path: string, checked: string, root: string | undefined): boolean {
  return path === checked || (checked !== root && path.startsWith(`${checked}/`))
}

export function isCalled(name: string, { shells }: Trail): boolean {
  return shells.some(({ outline }) => outline.steps.some(({ words }) => words.some(({ value }) => value === name)))
}

/** Whether a step's stdin is that of its script, passed on unchanged: `input=$(cat); echo "$input" | step`. */
export function readsInput({ input, inFunction }: ShellStep, outline: Outline, hops = 0): boolean {
  if (!input || hops >= MAX_HOPS) return false
  if (input === 'stdin') {
    if (!inFunction) return true
    const [caller, ...others] = outline.steps.filter(({ words }) => words[0]?.value === inFunction)
    return !!caller && others.length === 0 && readsInput(caller, outline, hops + 1)
  }
  const copiesInput = (step: ShellStep | undefined) =>
    /^cat(?: -| \/dev\/stdin)?$/.test(step?.words.map(({ value }) => value).join(' ') ?? '') &&
    readsInput(step as ShellStep, outline, hops + 1)
  const isPrinted = 'call' in input && /^(?:echo|printf)$/.test(input.call.target.text)
  if ('call' in input && !isPrinted) return copiesInput(input)
  const name = /^\$\{?(\w+)\}?$/.exec(('call' in input ? input.words.at(-1) : input)?.value ?? '')?.[1] ?? ''
  const [value, ...others] = outline.assigned.get(name) ?? []
  if (value === undefined || others.length > 0) return false
  const isReadHere = (step: ShellStep) =>
    step.call.target.text === 'read' && step.words.at(-1)?.value === name && step.input === 'stdin'
  return value ? copiesInput(outline.outputs.get(value)) : outline.steps.some(isReadHere)
}

import { type Invocation, isStartedDirectly } from '@/core/shell/invocations'
import { baseName, SHELL } from '@/core/shell/programs'
import { lineFinder } from '../files/document-lines'
import { shebangTarget } from '../settings/follow-code'
import type { CodeText, GateCode } from '../settings/gate-code'

// Each refusal may cost a search of the whole text.
const MAX_REFUSED = 50

const EXITS_2 = /\b(?:exit|Exit|SystemExit|return)[ (]+2\b|\bexitCode\s*=\s*2\b/
const REFUSES_IN_JSON = /\b(?:permissionDecision|behavior)\b|\bdecision\\?["']?\]?\s*[:=]\s*\\?["']block/

const PRINTS = /\b(?:echo|printf|print|puts|cat|jq|dump|console\.(?:log|info)|stdout|Stdout|Print\w*)\b/
export const WINDOWS_PATH = /\\|^[A-Za-z]:\//
export const MOVES_ELSEWHERE = /\s(?:--directory|--cwd|--prefix|-C)[ =]/
export const READS_STDIN = /stdin|readFileSync\(0|\binput\(\)/i

/** Whether the code has a way to refuse that Claude Code obeys. */
export function canRefuse({ text }: GateCode): boolean {
  return EXITS_2.test(text) || (REFUSES_IN_JSON.test(text) && PRINTS.test(text))
}

export interface CodeMatch {
  found: string
  source: CodeText
  /** Absent in the command itself, whose place is the handler's. */
  at?: { file: string; line: number }
}

/** The first match of a global pattern that `accept` agrees to. Its first group, if it has one, is what was found. */
export function search(
  sources: CodeText[],
  pattern: RegExp,
  accept: (found: string, source: CodeText) => boolean = () => true,
): CodeMatch | undefined {
  for (const source of sources) {
    const refused = new Set<string>()
    for (const match of source.text.matchAll(pattern)) {
      if (refused.size >= MAX_REFUSED) break
      const found = match[1] ?? match[0]
      if (refused.has(found) || !accept(found, source)) {
        refused.add(found)
        continue
      }
      return { found, source, at: placeIn({ file: source.file, line: lineFinder(source.text)(match.index) }) }
    }
  }
  return undefined
}

export function placeIn({ file, line }: { file: string | null; line: number }): CodeMatch['at'] {
  return file ? { file, line } : undefined
}

export function isShellSource({ file, text }: CodeText): boolean {
  return file === null || /\.(?:ba|z)?sh$/.test(file) || SHELL.test(shebangProgram(text) ?? '')
}

/** The program that a script's `#!` line names, past `env`. */
function shebangProgram(text: string): string | undefined {
  const program = shebangTarget(text)
  return program && baseName(program)
}

/** The program that reads a script: its launcher, or else what its `#!` line names, or else `sh`. */
export function interpreterOf(call: Invocation, text: string): string {
  return isStartedDirectly(call) ? (shebangProgram(text) ?? 'sh') : baseName(call.launchers.at(-1) ?? '')
}

/** Whether the command checks for a file or a program before it runs it, and so expects that it may be absent. */
export function isCheckedFirst({ calls }: GateCode, name: string): boolean {
  const checks = calls.filter(({ target }) => /^(?:\[\[?|test|command|which|type|hash)$/.test(target.text))
  return checks.some(({ args }) => args.some(({ text }) => text.includes(baseName(name))))
}

/** What to call the place where something was found: a script, or the command itself. */
export function sourceName(file: string | null): string {
  return file ? baseName(file) : 'The command'
}

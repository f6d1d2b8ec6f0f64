import { type Invocation, invocations } from '@/core/shell/invocations'
import { lineFinder } from '../files/document-lines'
import { isCalled } from '../settings/follow-code'
import type { GateCode } from '../settings/gate-code'
import { isShellSource } from './code-search'
import { oncePerCode } from './rule'

const ASKS_FOR_SYSTEM = /\buname\b|\bOSTYPE\b|\.platform\b|\bplatform\.|\bBASH_VERS|--version\b/
/** A program that Python or JavaScript starts: the first of a list of words, or of a shell command. */
const STARTED =
  /\b(?:subprocess\.(?:run|call|check_call|check_output|Popen)|os\.(?:system|popen)|exec(?:File)?Sync|execFile|spawn(?:Sync)?)\(\s*(\[?(?:\s*["'][^"'\n]*["'],?\s*\[?){1,8})/g
const MAX_STARTED = 100

export interface ProgramRun {
  call: Invocation
  file: string | null
  line: number
  /** The shell that starts it, where one does. */
  shell?: string
  isBranch?: boolean
  mayFail?: boolean
}

/** What a gate starts on this machine: not one of several alternatives, nor a branch that may be for another system. */
export const programsRun = oncePerCode(({ trail, sources, text }: GateCode): ProgramRun[] => {
  const variesBySystem = ASKS_FOR_SYSTEM.test(text)
  const functions = new Set(trail.shells.flatMap(({ outline }) => [...outline.functions]))
  const unused = new Set([...functions].filter((name) => !isCalled(name, trail)))
  const inShell = trail.shells.flatMap(({ file, outline, shell }) =>
    outline.steps
      .filter(({ isAlternative, isBranch }) => !isAlternative && !(isBranch && variesBySystem))
      .filter(({ inFunction = '', words }) => !unused.has(inFunction) && !functions.has(words[0]?.value ?? ''))
      .map((step) => ({ ...step, file, shell })),
  )
  const scripts = sources.filter((source) => trail.files.has(source.file ?? '') && !isShellSource(source))
  const inScripts = (variesBySystem ? [] : scripts).flatMap(({ file, text }) => {
    const lineAt = lineFinder(text)
    return [...text.matchAll(STARTED)].slice(0, MAX_STARTED).flatMap(({ 1: words = '', index }) => {
      const [call] = invocations(words.replace(/["'[,]/g, ' '))
      const mayFail = /\b(?:except|catch)\b/.test(text)
      return call && call.next !== '||' ? [{ call, file, line: lineAt(index), isBranch: true, mayFail }] : []
    })
  })
  return [...inShell, ...inScripts]
})

import { delimiter, join } from 'node:path'
import { type Invocation, invocations, isStartedDirectly } from '@/core/shell/invocations'
import { statOrNull } from '../../files/read-file'
import type { GateCode } from '../../settings/gate-code'
import { isCheckedFirst, isShellSource, shebangTarget } from '../code-search'
import { gateRule, oncePerCode } from '../rule'

const BUILT_IN =
  /^(?:\.|:|\[\[?|alias|break|cd|command|continue|declare|echo|eval|exec|exit|export|false|hash|kill|local|printf|pwd|read|return|set|shift|source|test|time|trap|true|type|ulimit|umask|unset|wait)$/
const CHANGES_PATH = /\bPATH=|\bnvm\b|\bactivate\b|(?:^|[;&] *)(?:\.|source|eval) /

const neededPrograms = oncePerCode(programsOf)

export const missingProgram = gateRule('missing-program', ({ handler, code }, { project }) => {
  if (CHANGES_PATH.test(handler.command) || handler.entry.shell === 'powershell') return
  const folders = (project.env.PATH ?? process.env.PATH ?? '').split(delimiter)
  const missing = neededPrograms(code).find((program) =>
    program.startsWith('/') ? !statOrNull(program) : !folders.some((folder) => statOrNull(join(folder, program))),
  )
  if (!missing) return
  // Not an error: Claude Code may be started with another PATH than this process.
  return {
    message: `${missing} was not found${missing.startsWith('/') ? '' : ' on PATH'}. Unless Claude Code's environment has it, the gate fails or lets everything pass.`,
    fix: `Install ${missing}, or give its full path.`,
  }
})

function programsOf(code: GateCode): string[] {
  const outermost = ({ launchers, target, isScript }: Invocation) => launchers[0] ?? (isScript ? '' : target.text)
  const direct = code.scripts.filter(({ call }) => isStartedDirectly(call))
  const scriptsCallJq = code.sources.some(
    (source) =>
      source.file && isShellSource(source) && invocations(source.text).some(({ target }) => target.text === 'jq'),
  )
  const isAlternative = (call: Invocation, index: number) =>
    [call, code.calls[index - 1]].some((link) => link?.next === '||')
  return [
    ...code.calls.filter((call, index) => !isAlternative(call, index)).map(outermost),
    ...direct.map(({ text }) => shebangTarget(text ?? '') ?? ''),
    ...(scriptsCallJq && !/\b(?:command -v|which|type|hash) jq\b/.test(code.text) ? ['jq'] : []),
  ].filter(
    (program) =>
      /^[\w/][\w./+-]*$/.test(program) &&
      !BUILT_IN.test(program) &&
      !isCheckedFirst(code, program) &&
      !code.text.includes(`${program}()`),
  )
}

import { type Invocation, isStartedDirectly } from '@/core/shell/invocations'
import { baseName } from '@/core/shell/programs'
import { statOrNull } from '../../files/read-file'
import { shebangTarget } from '../../settings/follow-code'
import type { GateCode } from '../../settings/gate-code'
import { ownerOf } from '../agent-words'
import { canRefuse, placeIn, sourceName } from '../code-search'
import { programsRun } from '../programs-run'
import { missingImport } from '../python-imports'
import { type Complaint, gateRule, oncePerCode } from '../rule'

const BUILT_IN = new Set(
  `alias autoload bg break builtin caller cd command compgen continue declare dirs disown echo emulate eval exec exit
  export false fg getopts hash jobs kill let local mapfile popd print printf pushd pwd read readarray readonly return set
  setopt shift shopt source test time times trap true type typeset ulimit umask unalias unset wait`.split(/\s+/),
)
const CHANGES_PATH = /(?<![\w$])PATH(?:["']\])? ?\+?=|\bnvm\b|\/activate\b/
const LOOKS_UP = /\b(?:command -[vV]|which|type(?: -\w)?|hash)[ (]+["']?([\w$./{}-]+)/g
/** A look-up whose failure ends the gate with a pass. */
const PASSES_WITHOUT =
  /\b(?:command -v|which) ([\w.-]+)[^\n|]{0,40}\|\| *exit 0|! *(?:command -v|which) ([\w.-]+)[^\n;&|]{0,20}(?:&>[^\n;]{0,12}|&1)?[;\s]+then\s+(?:echo [^\n]*\s+)?exit 0/g

const neededPrograms = oncePerCode(programsOf)

export const missingProgram = gateRule('missing-program', ({ handler, code }, { project, reader }) => {
  if (handler.entry.shell === 'powershell') return
  // Copilot lets a hook set variables of its own.
  if (handler.agent === 'copilot' && Object(handler.entry.env).PATH) return
  const path = project.env.PATH ?? process.env.PATH ?? ''
  const missing = neededPrograms(code).find(({ name }) =>
    name.startsWith('/') ? !statOrNull(name) : !reader.isOnPath(name, path),
  )
  if (!missing) return project.env.PATH || project.env.PYTHONPATH ? undefined : missingModule(code)
  const { name, at } = missing
  // Not an error: the agent may be started with another PATH than this process.
  return {
    message: `${name} was not found${name.startsWith('/') ? '' : ' on PATH'}. Unless ${ownerOf(handler)}'s environment has it, the gate fails or lets everything pass.`,
    fix: `Install ${name}, or give its full path.`,
    at,
  }
})

function missingModule(code: GateCode): Complaint<never> | undefined {
  const missing = missingImport(code)
  if (!missing) return
  const { module, python, file, line } = missing
  return {
    message: `${sourceName(file)} imports ${module}, which is not beside it and which this machine's ${python} cannot find. Unless the agent's Python has it, the gate crashes.`,
    fix: `Install ${module}, or restore its file.`,
    at: { file, line },
  }
}

function programsOf(code: GateCode): { name: string; at?: { file: string; line: number } }[] {
  // Code that was not read may extend PATH, and define any function.
  if (CHANGES_PATH.test(code.text) || code.trail.loadsUnseen) return []
  const isGuard = canRefuse(code)
  const lookedUp = new Set(Array.from(code.text.matchAll(LOOKS_UP), ([, name = '']) => baseName(name)))
  const looksUpAny = [...lookedUp].some((name) => name.startsWith('$'))
  for (const [, a, b] of isGuard ? code.text.matchAll(PASSES_WITHOUT) : []) lookedUp.delete(a ?? b ?? '')
  const tested = new Set(code.trail.shells.flatMap(({ outline }) => outline.checked.map(({ value }) => value)))
  const direct = code.scripts.filter(({ call }) => isStartedDirectly(call))
  return [
    ...programsRun(code)
      // A guard cannot shrug off a failure: it then guards nothing.
      .filter(({ mayFail, isBranch }) => (isGuard || !mayFail) && !(isBranch && looksUpAny))
      .flatMap((run) => foundOnPath(run.call).map((name) => ({ name, at: placeIn(run) }))),
    ...direct.map(({ text }) => ({ name: shebangTarget(text ?? '') ?? '' })),
  ].filter(
    ({ name }) =>
      /^(?:\/[\w./+-]+|[A-Za-z_][\w.+-]*)$/.test(name) &&
      !BUILT_IN.has(name) &&
      !lookedUp.has(baseName(name)) &&
      !tested.has(name),
  )
}

/** `timeout 5 jq` needs both. What `npx` or `uv run` starts is theirs to find. */
function foundOnPath(call: Invocation): string[] {
  const names = [...call.launchers, ...(call.isScript ? [] : [call.target.text])]
  const finder = names.findIndex((name) => !isStartedDirectly({ ...call, launchers: [name] }))
  return finder < 0 ? names : names.slice(0, finder + 1)
}

import { accessSync, constants } from 'node:fs'
import { basename, dirname, extname, parse } from 'node:path'
import { attempt, escapeRegExp } from 'es-toolkit'
import { anchoredCommand } from '@/core/shell/anchored-command'
import { invocations, isStartedDirectly } from '@/core/shell/invocations'
import { isWithin, shortPath } from '../files/paths'
import { realPathOf, statOrNull } from '../files/read-file'
import type { CodeReader, GateCode } from '../settings/gate-code'
import type { Handler, Project } from '../settings/hook-file'
import { gateOf, modeOf } from '../settings/mode-of'
import { isProjects } from '../settings/other-agents'
import { handlerVariables, type ScriptPath, scriptPaths } from '../settings/script-paths'
import type { Site } from './sites'

/** How a script finds the files beside it, which it would lose in another folder. */
const LOOKS_BESIDE_ITSELF = /\$\{?0\b|BASH_SOURCE|__dirname|__file__|__dir__|import\.meta/i

function scriptsRunBy(command: string, handler: Handler, project: Project): ScriptPath[] {
  return scriptPaths(invocations(command), project.dir, handlerVariables(handler, project))
}

function canStart({ path, call }: ScriptPath): boolean {
  const [refusal] = attempt(() => isStartedDirectly(call) && accessSync(path, constants.X_OK))
  return !refusal
}

/** Why a command could not start in the place of a site's, or null. */
export function candidateObstacle(command: string, { handler, project }: Site): string | null {
  if (command === handler.command) return 'the candidate is the command that it runs already'
  for (const script of scriptsRunBy(command, handler, project)) {
    if (!statOrNull(script.path)) return `the candidate's script ${shortPath(script.path)} is not there`
    if (!canStart(script)) return `the candidate's script ${shortPath(script.path)} is not executable`
  }
  return null
}

/** The owner types a path from the repo's root, but Claude Code starts a hook wherever the agent has moved to. */
export function anchoredCandidate(command: string, { handler, project }: Site): string {
  const paths = scriptsRunBy(command, handler, project).flatMap(({ followsCwd, call }) =>
    followsCwd ? call.target.text : [],
  )
  const moves = invocations(command).some(({ target }) => /^(?:cd|pushd)$/.test(target.text))
  return (!handler.agent && !moves && anchoredCommand(command, paths)) || command
}

/** The live handler that a candidate stands beside: the nearest one before it, in the same list, of its gate. */
export function liveBeside({ handler, file }: Site): Handler | undefined {
  const listOf = ({ path }: Handler): string => JSON.stringify(path.slice(0, -1))
  const live = file.handlers.filter(
    (other) =>
      listOf(other) === listOf(handler) &&
      gateOf(other) === gateOf(handler) &&
      (modeOf(other)?.name ?? 'paused') === 'paused',
  )
  return live.findLast((other) => file.handlers.indexOf(other) < file.handlers.indexOf(handler)) ?? live[0]
}

export interface ScriptMove {
  from: string
  to: string
}

/**
 * Where a candidate is the live command with another script, that script can take the live one's place, and the gate
 * keeps its name, its cases and its flags. Null where that could run anything but what was tried.
 */
export function scriptMove({ handler, project }: Site, live: Handler, reader: CodeReader): ScriptMove | null {
  const [from, to] = [handler, live].map((each) => {
    const [script, another] = scriptsRunBy(each.command, each, project)
    const text = script && !another ? reader.textOf(script.path) : null
    // A script is moved as text, and takes the permissions of the one that it replaces.
    if (!script || !text || text.includes('\ufffd') || !canStart(script)) return null
    const isScript = (word: string): boolean => word.replace(/["']/g, '').endsWith(basename(script.path))
    const rest = each.command.split(' ').map((word) => (isScript(word) ? '' : word))
    return { path: realPathOf(script.path), text, rest: rest.join(' ') }
  })
  if (!from || !to || from.rest !== to.rest || extname(from.path) !== extname(to.path)) return null
  // A script outside the repo may be another repo's gate too.
  if (isProjects(live) && !(project.dir && isWithin(realPathOf(project.dir), to.path))) return null
  const standsAlone = () => reader.codeOf(handler, project).sources.length <= 2 && !LOOKS_BESIDE_ITSELF.test(from.text)
  return dirname(from.path) === dirname(to.path) || standsAlone() ? { from: from.path, to: to.path } : null
}

/** Whether a gate may run or load a script. A line that the script has too, as an edited copy would, is taken for a message. */
export function mayRun({ sources }: GateCode, script: string): boolean {
  const found = sources.find(({ file }) => file && realPathOf(file) === script)
  if (!found?.file) return false
  const { name, ext } = parse(found.file)
  const naming = new RegExp(`(?<![\\w-])${escapeRegExp(name)}(?:${escapeRegExp(ext)}\\b|(?![\\w.-]))`)
  const ownLines = new Set(found.text.split('\n'))
  return sources.some(({ text }) => text.split('\n').some((line) => naming.test(line) && !ownLines.has(line)))
}

import { join, relative } from 'node:path'
import { uniq } from 'es-toolkit'
import { HOW_TO_TRUST } from '@/core/agents/codex/hook-files'
import { memoize } from '@/core/memoize'
import { isOnTrial } from '@/core/shell/mode-line'
import { isUserFault, UserError } from '@/core/user-error'
import { isUserLevel } from '@/hooks-client/files/home'
import { isWithin, shortPath } from '@/hooks-client/files/paths'
import { realPathOf, statOrNull } from '@/hooks-client/files/read-file'
import { type Contents, contentsOf, type FileWrite } from '@/hooks-client/files/write-all'
import { knownRepos } from '@/hooks-client/repos/known-repos'
import { checkoutOf, repoRootOf } from '@/hooks-client/repos/repo'
import { findProjects } from '@/hooks-client/settings/find-projects'
import type { Handler } from '@/hooks-client/settings/hook-file'
import { gateOf, modeAt, modeOf } from '@/hooks-client/settings/mode-of'
import { projectAt } from '../gate-tests/find-project'
import { copyReader, type GateCopy, scriptsInRepo } from './gate-copy'
import { filesOf, type GateFile } from './gate-files'
import { lineageOf, WIRING } from './lineage'
import { rewire } from './wiring'

/** What a rollout would do in one repo. With nothing to write and no `stop`, the repo is up to date. */
export interface RepoPlan {
  copy: GateCopy
  files: FileWrite[]
  settings: FileWrite[]
  /** Other gates there that run one of the changed files. */
  alsoChanges: string[]
  notes: string[]
  /** Why the repo is left as it is. */
  stop?: string
}

export interface Rollout {
  gate: string
  source: GateCopy
  files: GateFile[]
  notes: string[]
  repos: RepoPlan[]
}

/** Works out what `gatewatch rollout` would write. It changes nothing. */
export function planRollout(gate: string, from: string, folders: string[], overwrite = false): Rollout {
  const copyIn = copyReader(gate)
  const source = copyIn(projectAt(from))
  checkSource(source, gate)
  const { files, secrets } = filesOf(source, gate)
  const isOther = (dir: string) => dir !== source.dir && !isUserLevel(dir)
  const running = memoize(() =>
    uniq(knownRepos().map(realPathOf))
      .filter((dir) => isOther(dir) && !isInWorktree(dir))
      .map(copyIn)
      .filter(hasCopy),
  )
  const named = uniq(folders.flatMap(projectsUnder)).filter(isOther).map(copyIn)
  const targets = folders.length > 0 ? named : running()
  if (targets.length === 0) {
    throw new UserError(
      folders.length > 0
        ? `There is no other repo under ${folders.join(', ')}.`
        : `No other known repo runs ${gate}. Name the repos to copy it to, or their folder.`,
    )
  }
  const isOlder = lineageOf(source, () => uniq([...targets, ...running()]))
  const repos = targets.map((copy): RepoPlan => {
    try {
      return planRepo(source, copy, files, isOlder, overwrite)
    } catch (error) {
      if (!isUserFault(error)) throw error
      return { copy, files: [], settings: [], alsoChanges: [], notes: [], stop: error.message }
    }
  })
  const notes = secrets.map((path) => `${path} is not copied, since it may hold secrets.`)
  return { gate, source, files, notes, repos }
}

function checkSource(source: GateCopy, gate: string): void {
  const { dir, own, inherited, neighbours, hookFiles } = source
  if (own.length + inherited.length === 0) {
    const names = uniq(neighbours.map(({ name }) => name)).join(', ') || 'none'
    throw new UserError(`${dir} has no gate named ${gate}. Its gates are: ${names}.`)
  }
  const handlers = hookFiles.flatMap((file) => file.handlers)
  if (handlers.some((handler) => isOnTrial(modeOf(handler)) && gateOf(handler) === gate)) {
    throw new UserError(`A trial of ${gate} is under way in ${dir}. End it first, with \`gatewatch enforce\`.`)
  }
  const scripts = scriptsInRepo(source)
  if (own.length + scripts.length === 0) {
    throw new UserError(
      `${gate} runs from ${shortPath(inherited[0]?.handler.file ?? '')}, and has nothing in ${dir} to copy.`,
    )
  }
  const ignored = own.find(
    ({ handler }) => handler.invalid || hookFiles.some((each) => each.file === handler.file && each.discarded),
  )
  if (ignored) throw new UserError(`${gate} does not run from ${ignored.handler.file}. \`gatewatch doctor\` says why.`)
  const missing = scripts.find((script) => !statOrNull(script))
  if (missing) throw new UserError(`${gate} runs ${missing}, which does not exist.`)
}

/** A worktree gets the gate through git, from its repo. */
function isInWorktree(dir: string): boolean {
  const checkout = checkoutOf(dir)
  return checkout !== null && repoRootOf(checkout) !== checkout
}

/** A repo that is named stands for itself alone. */
function projectsUnder(folder: string): string[] {
  const dir = projectAt(folder)
  if (statOrNull(join(dir, '.git'))) return [dir]
  return findProjects([dir]).filter(
    (found) => found === dir || ((checkoutOf(found) ?? found) === found && !isInWorktree(found)),
  )
}

function hasCopy(copy: GateCopy): boolean {
  return copy.own.length > 0 || scriptsInRepo(copy).some(statOrNull)
}

function planRepo(
  source: GateCopy,
  copy: GateCopy,
  needed: GateFile[],
  isOlder: ReturnType<typeof lineageOf>,
  overwrite: boolean,
): RepoPlan {
  const { dir } = copy
  const twin =
    copy.own.length === 0 &&
    source.own.length > 0 &&
    copy.inherited.find(({ handler }) => !source.inherited.some((each) => each.handler === handler))
  if (twin) throw new UserError(`It already runs a gate of that name, from ${shortPath(twin.handler.file, dir)}.`)
  const runsSources = copy.own.some(({ code }) =>
    code().scripts.some(({ path }) => isWithin(source.dir, path) && !isWithin(dir, path)),
  )
  if (runsSources)
    return { copy, files: [], settings: [], alsoChanges: [], notes: ['It runs the very script of the source.'] }

  const modes = uniq(copy.own.flatMap(({ handler }) => modeAt(handler, Date.now())?.name ?? []))
  const notes = modes.map(
    (name) => `It stays ${name === 'paused' ? name : 'on trial'} here. \`gatewatch enforce\` ends that.`,
  )
  const own: string[] = []
  const files = needed.flatMap(({ path, role }) => {
    const write = copyOf(join(source.dir, path), join(dir, path))
    if (!write || isOlder(copy, path)) return write ?? []
    if (role === 'data') notes.push(`It keeps its own ${path}.`)
    else own.push(path)
    return role === 'data' ? [] : write
  })
  const settings = rewire(source, copy)
  if (settings.length > 0) {
    const live = copy.own[0]?.handler
    const isBeside = (handler: Handler) =>
      live && modeOf(handler)?.name === 'candidate' && gateOf(handler) === gateOf(live)
    if (copy.hookFiles.some(({ handlers }) => handlers.some(isBeside))) {
      throw new UserError('Its wiring would change under a candidate that is on trial. End the trial first.')
    }
    // A script that the new wiring no longer starts loses its changes just the same.
    const dropped = scriptsInRepo(copy)
      .map((script) => relative(dir, script))
      .filter((path) => !needed.some((file) => file.path === path))
    own.push(...dropped.filter((path) => !isOlder(copy, path)))
    if (!isOlder(copy, WIRING)) own.push(`its entry in ${shortPath(copy.own[0]?.handler.file ?? '', dir)}`)
  }
  if (own.length > 0 && !overwrite) {
    throw new UserError(
      `It has changes of its own, which the source's history does not show: ${own.join(', ')}. --overwrite replaces them.`,
    )
  }
  if (own.length > 0) notes.push(`This replaces changes of its own: ${own.join(', ')}.`)
  for (const { file } of [...files, ...settings]) {
    if (statOrNull(file) && !isWithin(dir, realPathOf(file)))
      notes.push(`${relative(dir, file)} leads to ${shortPath(realPathOf(file))}, which changes.`)
  }
  if (settings.some(({ file }) => file.includes('/.codex/')))
    notes.push(`Codex skips a new or changed hook until you trust it. ${HOW_TO_TRUST}`)
  return { copy, files, settings, alsoChanges: gatesRunning(files, copy), notes }
}

/** Null where the file is as it should be. A file that is there keeps its permissions, and gains the source's execute bits. */
function copyOf(from: string, file: string): FileWrite | null {
  const [wanted, before] = [contentsOf(from) as Required<Contents>, contentsOf(file)]
  const lacksBit = before && wanted.mode & 0o100 && !(before.mode & 0o100)
  if (before?.bytes.equals(wanted.bytes) && !lacksBit) return null
  const mode = before ? before.mode | (lacksBit ? wanted.mode & 0o111 : 0) : wanted.mode
  return { file, before, after: { bytes: wanted.bytes, mode } }
}

function gatesRunning(writes: FileWrite[], copy: GateCopy): string[] {
  const scripts = scriptsInRepo(copy)
  const changed = writes.filter(({ before }) => before).map(({ file }) => file)
  // Reading every gate's code is most of the work, and only a helper or a script with several uses can be shared.
  const mayShare = ({ handler }: GateCopy['neighbours'][number]) =>
    changed.some((file) =>
      scripts.includes(file) ? handler.command.includes(relative(copy.dir, file)) : !/\.ya?ml$/.test(file),
    )
  const sharing = copy.neighbours
    .filter(mayShare)
    .filter(({ code }) => code().sources.some(({ file }) => file && changed.includes(file)))
  return uniq(sharing.map(({ name }) => name))
}

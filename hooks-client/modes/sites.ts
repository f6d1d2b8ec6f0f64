import { uniq, uniqBy } from 'es-toolkit'
import { memoize } from '@/core/memoize'
import { UserError } from '@/core/user-error'
import { shortPath } from '../files/paths'
import { realPathOf } from '../files/read-file'
import {
  behaviourObstacle,
  checkoutObstacle,
  editedWrapperObstacle,
  fileObstacle,
  kindObstacle,
} from '../install/obstacles'
import { handlerIdentity } from '../install/plan'
import type { Scope } from '../install/scope'
import type { CodeReader } from '../settings/gate-code'
import type { Handler, HookFile, Project } from '../settings/hook-file'
import { gateOf } from '../settings/mode-of'

/** One entry of a gate, with its file and a project that runs it. */
export interface Site {
  handler: Handler
  file: HookFile
  project: Project
  /** Whether its file is among those that were asked for. */
  isAsked: boolean
}

export const CODEX_HAS_NO_MODES = 'Codex turns off a hook whenever its entry changes, until you trust it again'
const NAMES_SHOWN = 12
/** Claude Code leaves the work to these hooks, so one that does nothing breaks it. */
const DOES_THE_WORK = /^Worktree(?:Create|Remove)$/

/** Every entry of a gate that an agent runs in the repos that were asked for, each once. */
export function findSites(gate: string, { dirs, projects, files, includesUser }: Scope): Site[] {
  const realPath = memoize(realPathOf)
  const asked = new Map(files.map((file) => [realPath(file.file), file]))
  const idOf = handlerIdentity()
  const running = projects
    .filter(({ dir }) => (dir ? dirs.includes(dir) : includesUser || dirs.length === 0))
    .flatMap((project) => project.handlers.map((handler) => ({ handler, project })))
  const distinct = uniqBy(running, ({ handler }) => idOf(handler))
  const sites = distinct
    .filter(({ handler }) => gateOf(handler) === gate)
    .map(({ handler, project }) => {
      // A file that two repos link to is read twice, and edited through one of them.
      const file = asked.get(realPath(handler.file))
      const same = file?.handlers.find((each) => idOf(each) === idOf(handler))
      const own = project.files.find(({ handlers }) => handlers.includes(handler)) as HookFile
      return { handler: same ?? handler, file: file ?? own, project, isAsked: file !== undefined }
    })
  if (sites.length > 0) return sites
  const names = uniq(distinct.map(({ handler }) => gateOf(handler))).sort()
  const shown = names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ' and more' : '')
  throw new UserError(`No gate named ${gate} runs there. ${shown ? `The gates are: ${shown}.` : 'No hook does.'}`)
}

/** Why an entry cannot be rewritten at all, or null. */
export function editObstacle({ handler, file, isAsked }: Site): string | null {
  if (handler.source === 'managed') return kindObstacle(handler)
  if (!isAsked)
    return `it is in ${shortPath(file.file)}, which is not one repo's own. Name no folder to change it everywhere`
  return fileObstacle(file)?.reason ?? null
}

/** Why an entry cannot be given a mode, or be joined by a candidate, or null. */
export function modeObstacle(site: Site, reader: CodeReader, configDir: string): string | null {
  const { handler, file, project } = site
  if (handler.agent === 'codex') return CODEX_HAS_NO_MODES
  if (DOES_THE_WORK.test(handler.event)) return `Claude Code relies on what a ${handler.event} hook does`
  return (
    kindObstacle(handler) ??
    (handler.entry.args ? 'it has "args", and a mode needs a shell. Write it as one command first' : null) ??
    editedWrapperObstacle(handler) ??
    editObstacle(site) ??
    (handler.wrapped
      ? null
      : (checkoutObstacle(file, configDir) ?? behaviourObstacle(handler, reader.codeOf(handler, project))))
  )
}

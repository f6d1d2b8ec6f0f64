import { memoize } from '@/core/memoize'
import { isOnTrial } from '@/core/shell/mode-line'
import { agentLabel } from '@/core/vocabulary'
import { realPathOf } from '../files/read-file'
import { isJson, withoutEntry } from '../settings/edit-entries'
import { CodeReader } from '../settings/gate-code'
import { agentOf, type Handler } from '../settings/hook-file'
import { modeOf } from '../settings/mode-of'
import { agentObstacle, trustObstacle } from './agent-obstacles'
import { separatedCopies } from './copies'
import { editFile, valuesOf } from './edit-file'
import {
  behaviourObstacle,
  checkoutObstacle,
  editedWrapperObstacle,
  execObstacle,
  fileObstacle,
  kindObstacle,
} from './obstacles'
import type { Scope } from './scope'

export type Direction = 'install' | 'uninstall'

const STILL_WRAPPED = 'It keeps its older wrapper, which `gatewatch uninstall` takes off'

export interface FileChange {
  file: string
  before: string
  after: string
  hooks: number
}

/** A handler, or with no `command` a whole file, that stays as it is. */
interface LeftAlone {
  file: string
  line: number
  command?: string
  reason: string
}

export interface Plan {
  changes: FileChange[]
  leftAlone: LeftAlone[]
  /** Hooks that are already as they should be. */
  done: number
  /** Managed hooks, which are not the user's to rewrite. */
  foreign: number
}

/** Works out what `install` or `uninstall` would write. It changes nothing. */
export function planRewrite(
  direction: Direction,
  { configDir, files, projects, agent }: Pick<Scope, 'configDir' | 'files' | 'projects' | 'agent'>,
): Plan {
  const wrap = direction === 'install'
  const idOf = handlerIdentity()
  const reasons = behaviourReasons({ projects, agent }, wrap, idOf)
  const leftAlone: LeftAlone[] = []
  const leave = ({ file, line, command }: Handler, reason: string) => leftAlone.push({ file, line, command, reason })
  const changing = new Map<string, Handler>()
  let done = 0

  for (const file of files) {
    const refusal = fileObstacle(file)
    if (refusal && (wrap || file.text.includes('.gatewatch'))) leftAlone.push({ file: file.file, ...refusal })
    const inCheckout = wrap && file.handlers.length > 0 ? checkoutObstacle(file, configDir) : null
    const wanted: Handler[] = []
    for (const handler of refusal ? [] : file.handlers) {
      const cannotWrap = handler.invalid
        ? `${agentLabel(agentOf(handler))} drops it as invalid`
        : (kindObstacle(handler) ?? inCheckout)
      const reason =
        editedWrapperObstacle(handler) ?? (wrap ? cannotWrap : trialObstacle(handler)) ?? reasons.get(idOf(handler))
      if (wrap ? hasTodaysWrapper(handler) : !handler.wrapped && !reason) done++
      else if (reason) leave(handler, wrap && handler.wrapped ? `${reason}. ${STILL_WRAPPED}` : reason)
      else wanted.push(handler)
    }
    const areAllExact = wanted.length === 0 || editFile(file, wanted, wrap) !== null
    for (const handler of wanted) {
      if (areAllExact || editFile(file, [handler], wrap) !== null) changing.set(idOf(handler), handler)
      else leave(handler, 'its value is written in a way that cannot be edited exactly')
    }
  }
  for (const { handler, copy } of separatedCopies(projects, changing, idOf)) {
    changing.delete(idOf(handler))
    const state = !copy.wrapped ? 'unwrapped' : wrap ? 'in its older wrapper' : 'wrapped'
    leave(handler, `the same command stays ${state} in ${copy.file}:${copy.line}, so it would run twice`)
  }

  const changes = files.flatMap((file) => {
    const handlers = file.handlers.filter((handler) => changing.has(idOf(handler)))
    const edited = handlers.length > 0 ? editFile(file, handlers, wrap) : null
    const after = edited && (wrap ? [] : handlers.filter(isAddedCandidate)).reduceRight(withoutEntry, edited)
    return after === null ? [] : [{ file: file.file, before: file.text, after, hooks: handlers.length }]
  })
  const foreign = projects.flatMap(({ handlers }) =>
    handlers.filter(({ source, agent }) => source === 'managed' && !agent),
  )
  return { changes, leftAlone, done, foreign: new Set(foreign).size }
}

/** It goes with the wrappers, since it was never the owner's own hook. */
const isAddedCandidate = (handler: Handler): boolean => modeOf(handler)?.name === 'candidate' && isJson(handler)

function trialObstacle(handler: Handler): string | null {
  return isOnTrial(modeOf(handler)) && !isAddedCandidate(handler)
    ? 'it is on trial, and would be live without its wrapper. Run `gatewatch enforce` first, or delete its entry'
    : null
}

/** One entry is one handler, through however many links and projects it is reached. */
export function handlerIdentity(): (handler: Handler) => string {
  const realPath = memoize(realPathOf)
  return ({ file, path }) => JSON.stringify([realPath(file), path])
}

/** A user's hook can run another script in each project, so each is read. */
function behaviourReasons(
  { projects, agent }: Pick<Scope, 'projects' | 'agent'>,
  wrap: boolean,
  idOf: (handler: Handler) => string,
): Map<string, string> {
  const reader = new CodeReader()
  const reasons = new Map<string, string>()
  for (const project of projects) {
    for (const handler of project.files.flatMap(({ handlers }) => handlers)) {
      if (kindObstacle(handler)) continue
      const code = wrap ? reader.codeOf(handler, project) : null
      const reason =
        (code && (behaviourObstacle(handler, code) ?? execObstacle(handler, code, project))) ??
        agentObstacle(handler, project, wrap) ??
        (agent === 'codex' ? null : trustObstacle(handler, project, wrap))
      if (reason) reasons.set(idOf(handler), reason)
    }
  }
  return reasons
}

/** An exec-form entry is known without its wrapper, which has had only one form. */
function hasTodaysWrapper(handler: Handler): boolean {
  return handler.entry.args ? handler.wrapped : handler.entry.command === valuesOf(handler, true).command
}

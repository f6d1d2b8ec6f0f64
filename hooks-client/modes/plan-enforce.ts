import { uniqBy } from 'es-toolkit'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { handlerIdentity } from '../install/plan'
import type { Scope } from '../install/scope'
import { isJson, withCommand, withoutEntry } from '../settings/edit-entries'
import { CodeReader } from '../settings/gate-code'
import type { Handler } from '../settings/hook-file'
import { modeOf } from '../settings/mode-of'
import { candidateObstacle, liveBeside, mayRun, type ScriptMove, scriptMove } from './candidate'
import { type Edit, type ModePlan, planEdits } from './plan'
import { isCandidate } from './plan-modes'
import { editObstacle, findSites } from './sites'

interface Enforcement extends Edit {
  /** The live handler that a candidate replaces. */
  replaces?: Handler
  /** Set where it does so by its script. Otherwise its command is written into the live entry. */
  move?: ScriptMove | null
}

/** A script may be replaced only if every handler that runs it has tried the same candidate, which must not run it either. */
function keepSafeMoves(edits: Enforcement[], { projects }: Scope, reader: CodeReader): void {
  if (!edits.some(({ move }) => move)) return
  const gates = projects.flatMap((project) =>
    project.handlers.map((handler) => ({ handler, code: reader.codeOf(handler, project) })),
  )
  const idOf = handlerIdentity()
  const hasTried = (runner: Handler, { from, to }: ScriptMove): boolean =>
    edits.some(
      ({ replaces, move }) => replaces && idOf(replaces) === idOf(runner) && move?.from === from && move.to === to,
    )
  const unsafe = edits.filter(
    ({ move }) => move && gates.some(({ handler, code }) => mayRun(code, move.to) && !hasTried(handler, move)),
  )
  for (const edit of unsafe) edit.move = null
}

/** Ends a gate's pauses and trials, and puts each of its candidates in the place of the live handler. */
export function planEnforce(gate: string, scope: Scope): ModePlan<Enforcement> & { moves: ScriptMove[] } {
  const reader = new CodeReader()
  const edits = findSites(gate, scope)
    .filter(({ handler }) => modeOf(handler))
    .map((site): Enforcement => {
      const { handler } = site
      const live = isCandidate(site) && isJson(handler) ? liveBeside(site) : undefined
      if (!live) return { ...site, mode: null, obstacle: editObstacle(site) }
      const obstacle = editObstacle(site) ?? candidateObstacle(handler.command, { ...site, handler: live })
      const edit: Enforcement = {
        ...site,
        obstacle,
        replaces: live,
        move: obstacle ? null : scriptMove(site, live, reader),
        splice(text) {
          const replaced = edit.move ? text : withCommand(text, live, wrapCommand(handler.command))
          return withoutEntry(replaced, handler)
        },
      }
      return edit
    })
  keepSafeMoves(edits, scope, reader)
  const plan = planEdits(edits, scope)
  const moves = uniqBy(
    plan.made.flatMap(({ move }) => move ?? []),
    ({ to }) => to,
  )
  const textOf = (script: string): string => reader.textOf(script) ?? ''
  const scripts = moves.map(({ from, to }) => ({ file: to, before: textOf(to), after: textOf(from), hooks: 0 }))
  return { ...plan, moves, scripts: scripts.filter(({ before, after }) => before !== after) }
}

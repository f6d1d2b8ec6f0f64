import { isOnTrial, type Mode } from '@/core/shell/mode-line'
import { wrapOpening } from '@/core/shell/wrapped-command'
import { UserError } from '@/core/user-error'
import type { Scope } from '../install/scope'
import { isJson, withCommand, withCopy, withoutEntry } from '../settings/edit-entries'
import { CodeReader } from '../settings/gate-code'
import { limitOf, modeOf } from '../settings/mode-of'
import { anchoredCandidate, candidateObstacle, liveBeside } from './candidate'
import { type Edit, type ModePlan, planEdits } from './plan'
import { editObstacle, findSites, modeObstacle, type Site } from './sites'

const IN_PLUGIN = 'it is in a plugin, whose next update would end the trial unasked'

export const isCandidate = ({ handler }: Site): boolean => modeOf(handler)?.name === 'candidate'

function liveSites(gate: string, sites: Site[]): Site[] {
  const live = sites.filter(({ handler }) => !isOnTrial(modeOf(handler)))
  if (live.length > 0) return live
  throw new UserError(`${gate} is on trial there already. \`gatewatch enforce\` makes it live.`)
}

export function planPause(gate: string, scope: Scope, until: number): ModePlan {
  const reader = new CodeReader()
  const edits = liveSites(gate, findSites(gate, scope)).map((site): Edit => {
    const mode: Mode = { name: 'paused', until, limit: limitOf(site.handler) }
    return { ...site, mode, obstacle: modeObstacle(site, reader, scope.configDir) }
  })
  return planEdits(edits, scope)
}

/** Puts the gate itself on trial. */
export function planTrial(gate: string, scope: Scope): ModePlan {
  const reader = new CodeReader()
  const edits = liveSites(gate, findSites(gate, scope)).map((site): Edit => {
    const obstacle = site.handler.plugin ? IN_PLUGIN : modeObstacle(site, reader, scope.configDir)
    return { ...site, mode: { name: 'trial', limit: limitOf(site.handler) }, obstacle }
  })
  return planEdits(edits, scope)
}

/** Puts a candidate beside each live entry, in place of any earlier one. The live entry is only wrapped. */
export function planCandidate(gate: string, scope: Scope, typed: string): ModePlan {
  // A mode's line inside a candidate would do nothing during the trial, and pause the gate once it was enforced.
  if (typed.trim() === '' || /\.gatewatch\/(?:tap|record)|_gw_/.test(typed)) {
    throw new UserError('--command takes a plain shell command, with no wrapper.')
  }
  const reader = new CodeReader()
  const sites = findSites(gate, scope)
  const edits = liveSites(gate, sites).map((site): Edit => {
    const { handler } = site
    const command = anchoredCandidate(typed, site)
    const written = wrapOpening(undefined, { name: 'candidate', gate, limit: limitOf(handler) }) + command
    const earlier = sites.find((other) => isCandidate(other) && liveBeside(other) === handler)?.handler
    return {
      ...site,
      mode: modeOf(handler),
      obstacle:
        (handler.plugin ? IN_PLUGIN : modeObstacle(site, reader, scope.configDir)) ??
        (isJson(handler) ? null : 'a candidate can be added only to a JSON file') ??
        candidateObstacle(command, site),
      splice: (text) => (earlier ? withCommand(text, earlier, written) : withCopy(text, handler, written)),
    }
  })
  return planEdits(edits, scope)
}

/** Takes a gate's candidates away. */
export function planDrop(gate: string, scope: Scope): ModePlan {
  const edits = findSites(gate, scope)
    .filter((site) => isCandidate(site) && isJson(site.handler))
    .map(
      (site): Edit => ({ ...site, obstacle: editObstacle(site), splice: (text) => withoutEntry(text, site.handler) }),
    )
  return planEdits(edits, scope)
}

import { sumBy } from 'es-toolkit'
import { agent } from '@/core/agents'
import { groupBy } from '@/core/group-by'
import { reposOf } from '../format'
import type { Gate } from '../gates/gate'
import type { Fleet } from '../inventory/wiring'
import type { Activity } from './activity'
import { isActiveGuard, watches } from './guards'

/** A file that an edit could not have reached unchecked, and that a shell command wrote. */
export interface SideDoor {
  file: string
  gate: Gate
  /** The gate has refused an edit of this very file, or its `if` names it. */
  isProtected: boolean
  calls: number
  repos: string[]
}

export interface Refusal {
  gateId: number
  repo: string
  subject: string
}

/** Files written through the shell past a guard that matches only edits. The ones that it protects come first. */
export function sideDoors(fleet: Fleet, activity: Activity[], refusals: Refusal[]): SideDoor[] {
  const guards = fleet.wirings.filter(isActiveGuard)
  const seesShell = new Set(
    guards.filter((guard) => watches(guard, agent.shellTool)).map(({ gate, repo }) => `${gate.id} ${repo}`),
  )
  const editTools = agent.toolsOf('write')
  const editGuards = guards.filter(
    (guard) => editTools.some((tool) => watches(guard, tool)) && !seesShell.has(`${guard.gate.id} ${guard.repo}`),
  )
  const guardsIn = groupBy(editGuards, ({ repo }) => repo)
  const refused = groupBy(refusals, ({ gateId, repo }) => `${gateId} ${repo}`)
  const writes = activity.flatMap(({ kind, repo, name: file, calls }) => {
    const covering = (kind === 'shell-write' ? (guardsIn.get(repo) ?? []) : []).filter(
      ({ condition }) => condition === null || agent.conditionFitsEdit(condition, file),
    )
    const protector = covering.find(
      ({ gate, condition }) =>
        condition !== null ||
        refused.get(`${gate.id} ${repo}`)?.some(({ subject }) => `/${subject}`.endsWith(`/${file}`)),
    )
    const guard = protector ?? covering[0]
    return guard ? [{ file, repo, calls, gate: guard.gate, isProtected: Boolean(protector) }] : []
  })
  return [...groupBy(writes, ({ file, gate }) => `${gate.id} ${file}`).values()]
    .map((same) => ({
      file: same[0].file,
      gate: same[0].gate,
      isProtected: same.some(({ isProtected }) => isProtected),
      calls: sumBy(same, ({ calls }) => calls),
      repos: reposOf(same),
    }))
    .sort((a, b) => Number(b.isProtected) - Number(a.isProtected) || b.calls - a.calls)
}

import { agent } from '@/core/agents'
import { definitionOf } from '../findings/kinds'
import type { Zero } from '../gates/gate'
import { isAlwaysOn, type Wiring } from '../inventory/wiring'

const BEFORE_THE_CALL = agent.eventsOf('before-tool', 'permission')

export function isActiveGuard(wiring: Wiring): boolean {
  return wiring.gate.role === 'guard' && !wiring.stoppedBy && !wiring.async && isAlwaysOn(wiring)
}

/** A wide fleet asks this a hundred thousand times for one screen. */
const watched = new WeakMap<Wiring, Map<string, boolean>>()

/** Whether a gate can stop at least some calls of a tool. */
export function watches(wiring: Wiring, tool: string): boolean {
  const known = watched.get(wiring) ?? new Map<string, boolean>()
  if (!known.has(tool)) watched.set(wiring, known.set(tool, canStop(wiring, tool)))
  return known.get(tool) as boolean
}

function canStop({ gate, matcher, condition }: Wiring, tool: string): boolean {
  const isForTool = condition === null || agent.conditionFitsTool(condition, tool)
  return BEFORE_THE_CALL.includes(gate.event) && agent.matches(matcher, gate.event, tool) && isForTool
}

/** What it means that a gate with these wirings has no runs. `isSilent`: calls that it matches did happen. */
export function zeroOf(wirings: Wiring[], isSilent: boolean): Zero {
  const able = wirings.filter(({ stoppedBy }) => stoppedBy === null)
  if (able.length === 0) {
    return wirings.every(({ stoppedBy }) => definitionOf(stoppedBy ?? '').neverMatches)
      ? 'never matched'
      : 'could not start'
  }
  // Only the tap sees every run, so only there does no run mean no match.
  return !isSilent && able.every(({ wrapped }) => wrapped) ? 'never matched' : 'not observed'
}

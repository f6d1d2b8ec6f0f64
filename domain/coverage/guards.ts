import { agent } from '@/hooks-client/protocol/agents'
import { isAlwaysOn, type Wiring } from './wiring'

const BEFORE_THE_CALL = agent.eventsOf('before-tool', 'permission')

export function isActiveGuard(wiring: Wiring): boolean {
  return wiring.gate.role === 'guard' && !wiring.stoppedBy && !wiring.async && isAlwaysOn(wiring)
}

/** Whether a gate can stop at least some calls of a tool. */
export function watches({ gate, matcher, condition }: Wiring, tool: string): boolean {
  const isForTool = condition === null || agent.conditionFitsTool(condition, tool)
  return BEFORE_THE_CALL.includes(gate.event) && agent.matches(matcher, gate.event, tool) && isForTool
}

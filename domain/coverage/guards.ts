import { matcherMatches } from '@/hooks-client/protocol/matcher'
import { parseRule } from '@/hooks-client/protocol/matcher-rule'
import { isAlwaysOn, type Wiring } from './wiring'

const BEFORE_THE_CALL = ['PreToolUse', 'PermissionRequest']

export function isActiveGuard(wiring: Wiring): boolean {
  return wiring.gate.role === 'guard' && !wiring.stoppedBy && !wiring.async && isAlwaysOn(wiring)
}

/** Whether a gate can stop at least some calls of a tool. */
export function watches({ gate, matcher, condition }: Wiring, tool: string): boolean {
  const isForTool = condition === null || parseRule(condition)?.tool === (tool === 'Task' ? 'Agent' : tool)
  return BEFORE_THE_CALL.includes(gate.event) && matcherMatches(matcher, gate.event, tool) && isForTool
}

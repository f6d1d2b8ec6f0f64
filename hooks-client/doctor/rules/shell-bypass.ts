import { matcherMatches } from '@/core/agents/claude-code/matcher'
import { canRefuse } from '../code-search'
import { type ExaminedGate, projectRule } from '../rule'

export const shellBypass = projectRule('shell-bypass', ({ gates }) => {
  const guards = gates.filter(({ handler }) => handler.event === 'PreToolUse' && !handler.options.async)
  const sees = ({ handler }: ExaminedGate, tool: string) => matcherMatches(handler.matcher, handler.event, tool)
  if (guards.some((gate) => sees(gate, 'Bash'))) return []
  return guards
    .filter((gate) => (sees(gate, 'Edit') || sees(gate, 'Write')) && canRefuse(gate.code))
    .map(({ handler }) => ({
      message: 'This gate guards edits and no gate sees Bash, so the agent can write the same file with sed, tee or >.',
      fix: 'Guard the same paths on Bash, or deny them in "permissions".',
      handler,
    }))
})

import { eventRules } from '@/core/agents/claude-code/events'
import { gateRule } from '../rule'

export const unsupportedType = gateRule('unsupported-type', ({ handler: { type, event } }) => {
  if (!eventRules(event).refusesTypes?.includes(type)) return
  return {
    message: `Claude Code does not run ${type} hooks on ${event}.`,
    fix: 'Use a hook of type "command".',
  }
})

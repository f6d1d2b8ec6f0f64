import { eventRules } from '@/core/agents/claude-code/events'
import { matchesEverything } from '@/core/agents/claude-code/matcher'
import { gateRule } from '../rule'

export const ignoredOption = gateRule('ignored-option', ({ handler: { event, matcher, entry, source } }) => {
  if (!matchesEverything(matcher) && !eventRules(event).matcherField) {
    return {
      message: `${event} ignores matchers, so this gate runs every time.`,
      fix: 'Remove the matcher, and test for the case inside the gate.',
    }
  }
  if (entry.once !== true || source === 'skill') return
  return {
    message: '"once" works only in a skill, so this gate runs every time.',
    fix: 'Remove it, or have the gate leave a mark for the session.',
  }
})

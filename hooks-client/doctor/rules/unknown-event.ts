import { HOOK_EVENTS } from '@/core/agents/claude-code/events'
import { problemRule } from '../rule'
import { sameIgnoringCase } from '../tool-names'

export const unknownEvent = problemRule('unknown-event', ({ kind, detail: event }) => {
  if (kind !== 'unknown-event') return
  const meant = sameIgnoringCase(event, HOOK_EVENTS)
  if (meant) {
    return {
      message: `"${event}" is not an event, so its hooks never run.`,
      fix: `Write "${meant}".`,
    }
  }
  // Claude Code adds events monthly, so this may be one that is newer than Gatewatch.
  return {
    severity: 'warning',
    message: `"${event}" is not an event that Gatewatch knows. Unless Claude Code has added it, its hooks never run.`,
    fix: 'Move them to a real event, such as PreToolUse, PostToolUse or Stop.',
  }
})

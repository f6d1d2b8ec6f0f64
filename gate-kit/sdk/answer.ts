import { eventRules } from '@/core/agents/claude-code/events'
import type { Decision } from './decisions'

export interface Answer {
  json?: object
  stderr?: string
  exitCode: 0 | 2
}

/** A decision in the form that its event honours. One that the event lacks becomes the nearest that it has. */
export function answerFor(event: string, decision: Decision): Answer {
  const specific = (fields: object): Answer => ({
    json: { hookSpecificOutput: { hookEventName: event, ...fields } },
    exitCode: 0,
  })
  const { context, refusedBy } = eventRules(event)
  switch (decision.kind) {
    case 'pass':
      return { exitCode: 0 }
    case 'allow':
      if (event === 'PermissionRequest') return specific({ decision: { behavior: 'allow' } })
      return event === 'PreToolUse' ? specific({ permissionDecision: 'allow' }) : { exitCode: 0 }
    case 'rewrite':
      if (event === 'MessageDisplay') return specific({ displayContent: decision.value })
      if (event === 'PreToolUse') return specific({ updatedInput: decision.value })
      if (event === 'PermissionRequest')
        return specific({ decision: { behavior: 'allow', updatedInput: decision.value } })
      throw new Error(`Nothing can be rewritten on ${event}.`)
    case 'context':
      if (context && context !== 'block' && event !== 'PreCompact')
        return specific({ additionalContext: decision.text })
      return { json: { systemMessage: decision.text }, exitCode: 0 }
    case 'warn':
      if (context === 'warn') return specific({ additionalContext: decision.text })
      return { json: { systemMessage: decision.text }, exitCode: 0 }
    case 'ask':
      if (event !== 'PreToolUse' && event !== 'PreModelSwitch') return answerFor(event, { ...decision, kind: 'block' })
      return specific({ permissionDecision: 'ask', permissionDecisionReason: decision.text })
    case 'block':
      if (!refusedBy) return answerFor(event, { ...decision, kind: 'warn' })
      if (refusedBy === 'json') return specific({ decision: { behavior: 'deny', message: decision.text } })
      // Either half would do. Exit 2 survives polluted stdout, and the JSON a Stop reason that mentions a missing file.
      return { json: { decision: 'block', reason: decision.text }, stderr: decision.text, exitCode: 2 }
  }
}

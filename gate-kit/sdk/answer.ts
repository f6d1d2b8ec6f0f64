import { eventRules } from '@/core/agents/claude-code/events'
import type { AgentName } from '@/core/vocabulary'
import type { Decision } from './decisions'

export interface Answer {
  json?: object
  stderr?: string
  exitCode: 0 | 2
}

/** Who runs the gate, and its own name for the event. */
export interface Caller {
  agent: AgentName
  event: string
}

/** Null where the agent honours Claude Code's form. */
type Form = (event: string, decision: Decision, ownEvent: string) => Answer | null

const NO_ANSWER: Answer = { exitCode: 0 }

function printed(json: object): Answer {
  return { json, exitCode: 0 }
}

function nested(event: string, fields: object): Answer {
  return printed({ hookSpecificOutput: { hookEventName: event, ...fields } })
}

/** Codex lets an ask through, and a headless Gemini CLI waits on one for ever. */
function unasked(text: string): string {
  return `${text}\nThis needs the user's approval, which this gate cannot ask for. Leave it to them.`
}

const codex: Form = (event, decision) => {
  if (decision.kind === 'ask') return claudeAnswer(event, { kind: 'block', text: unasked(decision.text) })
  if (event !== 'PreToolUse') return null
  // It takes `allow` only with a rewrite, and a rewrite only with `allow`.
  if (decision.kind === 'allow') return NO_ANSWER
  if (decision.kind !== 'rewrite') return null
  return nested(event, { permissionDecision: 'allow', updatedInput: decision.value })
}

const gemini: Form = (event, decision, ownEvent) => {
  switch (decision.kind) {
    case 'pass':
    case 'allow':
      return NO_ANSWER
    case 'rewrite':
      return event === 'PreToolUse' ? nested(ownEvent, { tool_input: decision.value }) : null
    case 'context':
    case 'warn': {
      const heardOn = decision.kind === 'warn' ? ['PostToolUse'] : ['PostToolUse', 'SessionStart', 'UserPromptSubmit']
      if (heardOn.includes(event)) return nested(ownEvent, { additionalContext: decision.text })
      return printed({ systemMessage: decision.text })
    }
    case 'ask':
    case 'block':
      if (!['PreToolUse', 'PostToolUse', 'UserPromptSubmit', 'Stop'].includes(event))
        return printed({ systemMessage: decision.text })
      return printed({ decision: 'deny', reason: decision.kind === 'ask' ? unasked(decision.text) : decision.text })
  }
}

// Exit 2 hides the reason before a tool, and is ignored after one.
const copilot: Form = (event, decision, ownEvent) => {
  const [isBefore, isPermission] = [event === 'PreToolUse', event === 'PermissionRequest']
  switch (decision.kind) {
    case 'pass':
      return NO_ANSWER
    case 'allow':
      if (isPermission) return printed({ behavior: 'allow' })
      return isBefore ? printed({ permissionDecision: 'allow' }) : NO_ANSWER
    case 'rewrite':
      return isBefore ? printed({ modifiedArgs: decision.value }) : null
    case 'context':
    case 'warn':
      if (ownEvent === 'PreToolUse') return null
      if (decision.kind === 'warn' && eventRules(event).context !== 'warn') return null
      return printed({ additionalContext: decision.text })
    case 'ask':
    case 'block':
      if (isPermission) return printed({ behavior: 'deny', message: decision.text })
      if (!isBefore) return eventRules(event).refusedBy ? printed({ decision: 'block', reason: decision.text }) : null
      return printed({
        permissionDecision: decision.kind === 'ask' ? 'ask' : 'deny',
        permissionDecisionReason: decision.text,
      })
  }
}

const FORMS: Partial<Record<AgentName, Form>> = { codex, gemini, copilot }

/** A decision in the form that its caller honours. One that the event lacks becomes the nearest that it has. */
export function answerFor(event: string, decision: Decision, caller?: Caller): Answer {
  return (caller && FORMS[caller.agent]?.(event, decision, caller.event)) ?? claudeAnswer(event, decision)
}

function claudeAnswer(event: string, decision: Decision): Answer {
  const specific = (fields: object): Answer => nested(event, fields)
  const { context, refusedBy } = eventRules(event)
  switch (decision.kind) {
    case 'pass':
      return NO_ANSWER
    case 'allow':
      if (event === 'PermissionRequest') return specific({ decision: { behavior: 'allow' } })
      return event === 'PreToolUse' ? specific({ permissionDecision: 'allow' }) : NO_ANSWER
    case 'rewrite':
      if (event === 'MessageDisplay') return specific({ displayContent: decision.value })
      if (event === 'PreToolUse') return specific({ updatedInput: decision.value })
      if (event === 'PermissionRequest')
        return specific({ decision: { behavior: 'allow', updatedInput: decision.value } })
      throw new Error(`Nothing can be rewritten on ${event}.`)
    case 'context':
      if (context && context !== 'block' && event !== 'PreCompact')
        return specific({ additionalContext: decision.text })
      return printed({ systemMessage: decision.text })
    case 'warn':
      if (context === 'warn') return specific({ additionalContext: decision.text })
      return printed({ systemMessage: decision.text })
    case 'ask':
      if (event !== 'PreToolUse' && event !== 'PreModelSwitch')
        return claudeAnswer(event, { ...decision, kind: 'block' })
      return specific({ permissionDecision: 'ask', permissionDecisionReason: decision.text })
    case 'block':
      if (!refusedBy) return claudeAnswer(event, { ...decision, kind: 'warn' })
      if (refusedBy === 'json') return specific({ decision: { behavior: 'deny', message: decision.text } })
      // Either half would do. Exit 2 survives polluted stdout, and the JSON a Stop reason that mentions a missing file.
      return { json: { decision: 'block', reason: decision.text }, stderr: decision.text, exitCode: 2 }
  }
}

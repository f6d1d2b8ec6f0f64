import type { HookResult } from '../agent'
import { type Answer, firstText, isAnswer, nestedIn, parseAnswer } from '../answer'
import { eventRules } from '../claude-code/events'
import type { Meant } from '../intent/decision'
import { blockByFailure, type Effect, type Reading } from '../intent/faults'
import { commonEvent } from './events'

// Copilot CLI 1.0.102. Before a tool any failure but a timeout denies the call, and the model never sees stderr.

const TAKES_BLOCK = ['PostToolUse', 'UserPromptSubmit', 'Stop', 'SubagentStop']
const GUARDS_CALL = ['PreToolUse', 'PermissionRequest']
const INFORMED = ['SessionStart', 'SubagentStart', 'UserPromptSubmit']
const TAKES_CONTEXT = [...INFORMED, 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'Notification']
const REWRITING_FIELDS = new Map([
  ['PreToolUse', 'modifiedArgs'],
  ['PostToolUse', 'modifiedResult'],
  ['SubagentStop', 'modifiedResponse'],
  ['userPromptTransformed', 'modifiedTransformedPrompt'],
])

/** Its answers are flat. Claude Code's nested form is read only under that one name of that one event. */
function answerIn(event: string, json: object | undefined): Answer {
  if (!isAnswer(json)) return {}
  if (event !== 'PreToolUse') return json
  const nested = nestedIn(json)
  return { modifiedArgs: nested.updatedInput, ...nested, ...json }
}

export function read({ event, stdout }: HookResult): Reading {
  const common = commonEvent(event)
  const json = parseAnswer(stdout)
  const canAddContext = TAKES_CONTEXT.includes(common)
  return {
    kind: eventRules(common).kind,
    canRefuse: GUARDS_CALL.includes(common) || TAKES_BLOCK.includes(common),
    canPermit: GUARDS_CALL.includes(common),
    canAddContext,
    isText: !json,
    json,
    passedOn: [canAddContext && answerIn(event, json).additionalContext],
  }
}

const reasonIn = (answer: Answer) => firstText(answer.permissionDecisionReason, answer.message)

function deniesByExit({ event, exitCode }: HookResult): boolean {
  const common = commonEvent(event)
  return common === 'PreToolUse' ? exitCode !== 0 : common === 'PermissionRequest' && exitCode === 2
}

export function effectOf(result: HookResult, reading: Reading): Effect {
  const { event, exitCode, stdout, stderr } = result
  if (deniesByExit(result)) return blockByFailure(result, reading)
  const said = stdout.trim()
  if (exitCode === 2 && said && reading.kind === 'tool-failed') return { verdict: 'warn', reason: said, injected: said }
  if (exitCode !== 0) return { verdict: 'error', reason: stderr.trim() || stdout }
  return decisionIn(commonEvent(event), answerIn(event, reading.json))
}

function decisionIn(event: string, answer: Answer): Effect {
  const permission =
    event === 'PreToolUse' ? answer.permissionDecision : event === 'PermissionRequest' && answer.behavior
  const injected = TAKES_CONTEXT.includes(event) ? firstText(answer.additionalContext) : undefined
  const reason = reasonIn(answer)
  if (permission === 'deny') return { verdict: 'block', reason }
  if (answer.decision === 'block' && TAKES_BLOCK.includes(event))
    return { verdict: 'block', reason: firstText(answer.reason) }
  if (permission === 'ask' && event === 'PreToolUse') return { verdict: 'ask', reason }
  const rewriting = REWRITING_FIELDS.get(event)
  if (rewriting && answer[rewriting]) return { verdict: 'rewrite', reason, injected }
  if (injected) return { verdict: INFORMED.includes(event) ? 'context' : 'warn', reason: injected, injected }
  return { verdict: permission === 'allow' ? 'allow' : 'pass', reason }
}

export function hidesReason(result: HookResult): boolean {
  return (
    deniesByExit(result) && !(result.exitCode === 2 && reasonIn(answerIn(result.event, parseAnswer(result.stdout))))
  )
}

export function answerFor(event: string, decision: Meant['decision']): object | null {
  const common = commonEvent(event)
  const why = decision === 'allow' ? undefined : '…'
  if (decision === 'context') return TAKES_CONTEXT.includes(common) ? { additionalContext: '…' } : null
  if (common === 'PreToolUse') return { permissionDecision: decision, permissionDecisionReason: why }
  if (common === 'PermissionRequest') return decision === 'ask' ? null : { behavior: decision, message: why }
  return decision === 'deny' && TAKES_BLOCK.includes(common) ? { decision: 'block', reason: why } : null
}

export function whyLost({ event, exitCode }: HookResult, { json }: Reading): string | null {
  if (exitCode !== 0) return `Copilot CLI does not take exit ${exitCode} for a refusal on ${event}.`
  return json ? 'Copilot CLI does not read the refusal where it stands.' : null
}

import type { HookResult, Unheard } from '../agent'
import { type Answer, firstText, nestedIn, parseAnswer } from '../answer'
import { eventRules } from '../claude-code/events'
import type { Meant } from '../intent/decision'
import { blockByFailure, type Effect, type Reading, unheardIn as unheardBy } from '../intent/faults'
import { rulesOf } from './events'

// Gemini reads stdout, or stderr where that is empty. JSON there counts whatever the exit status, and plain text is a
// refusal after any status above 1.

const heardOf = ({ stdout, stderr }: HookResult): string => stdout.trim() || stderr.trim()

export function read(result: HookResult): Reading {
  const { common, decides = false, context } = rulesOf(result.event)
  const json = parseAnswer(heardOf(result))
  return {
    kind: eventRules(common ?? result.event).kind,
    canRefuse: decides,
    // An approval is what it assumes anyway.
    canPermit: common === 'PreToolUse' && nestedIn(json).permissionDecision === 'ask',
    canAddContext: context !== undefined,
    isText: !json,
    json,
    passedOn: [json?.systemMessage, context && nestedIn(json).additionalContext],
  }
}

export function effectOf(result: HookResult, reading: Reading): Effect {
  const { event, exitCode, stderr } = result
  const heard = heardOf(result)
  if (reading.isText && heard && reading.canRefuse && exitCode !== null && exitCode > 1) {
    return { ...blockByFailure(result, reading), reason: heard }
  }
  const decided = reading.json && decisionIn(event, reading.json as Answer)
  return decided ?? (exitCode === 0 ? { verdict: 'pass' } : { verdict: 'error', reason: stderr.trim() || heard })
}

function decisionIn(event: string, answer: Answer): Effect | undefined {
  const { common, decides, context, rewrites = [] } = rulesOf(event)
  const nested = nestedIn(answer)
  const reason = firstText(answer.stopReason, answer.reason)
  if (decides && answer.continue === false) return { verdict: 'halt', reason }
  if (decides && (answer.decision === 'deny' || answer.decision === 'block')) return { verdict: 'block', reason }
  if (common === 'PreToolUse' && answer.decision === 'ask') return { verdict: 'ask', reason }
  if (rewrites.some((field) => nested[field])) return { verdict: 'rewrite', reason }
  const injected = firstText(nested.additionalContext)
  if (injected && context) return { verdict: context, reason: injected, injected }
  const message = firstText(answer.systemMessage)
  return message ? { verdict: 'warn', reason: message } : undefined
}

export function unheardIn(result: HookResult): Unheard | null {
  const reading = read(result)
  // Plain text is shown to the user.
  return reading.isText ? null : unheardBy(result.stdout.trim() ? result : { ...result, stderr: '' }, reading)
}

export function answerFor(event: string, decision: Meant['decision']): object | null {
  const { common, decides, context } = rulesOf(event)
  if (decision === 'context') return context ? { hookSpecificOutput: { additionalContext: '…' } } : null
  const isTaken = decision === 'deny' ? decides : decision === 'ask' && common === 'PreToolUse'
  return isTaken ? { decision, reason: '…' } : null
}

export function whyLost({ exitCode }: HookResult, { json }: Reading): string | null {
  if (json) return 'Gemini CLI takes a refusal from JSON only in a top-level `decision`, whatever the exit status.'
  if (exitCode === 0) return null
  return exitCode === 1 ? 'Gemini CLI takes exit 1 for a warning.' : `Gemini CLI ignores exit ${exitCode} with no text.`
}

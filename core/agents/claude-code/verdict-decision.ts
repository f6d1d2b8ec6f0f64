import type { HookResult } from '../agent'
import type { Effect } from '../intent/faults'
import { eventRules } from './events'
import type { HookOutput } from './verdict-output'
import { rewriteIn } from './verdict-rewrite'

/** The refusal in valid JSON output, if the event honours it. */
export function refusalIn(event: string, output: HookOutput): Effect | null {
  const { refusedBy } = eventRules(event)
  const specific = output.hookSpecificOutput
  if (specific?.decision?.behavior === 'deny') return { verdict: 'block', reason: specific.decision.message }
  const refusesSkill =
    event === 'PreSkillShellCommand' &&
    (specific?.updatedInput !== undefined || (specific?.permissionDecision ?? 'allow') !== 'allow')
  if (specific?.permissionDecision === 'deny' || refusesSkill) {
    return { verdict: 'block', reason: specific?.permissionDecisionReason || output.reason }
  }
  const declines = specific?.action === 'decline' || specific?.action === 'cancel'
  const blocks = output.decision === 'block' && refusedBy === 'exit-2'
  return declines || blocks ? { verdict: 'block', reason: output.reason } : null
}

/** What valid JSON output does. Where it does several things, the strongest names the verdict. */
export function decisionIn({ event, input }: HookResult, output: HookOutput): Effect {
  const rules = eventRules(event)
  const specific = output.hookSpecificOutput
  const refusal = refusalIn(event, output)
  // A halt overrides a Stop block, but a denied tool call stays denied.
  if (refusal && !rules.keepsWorking) return refusal
  if (output.continue === false && rules.halts) return { verdict: 'halt', reason: output.stopReason }
  if (refusal) return refusal

  const permission = specific?.permissionDecision ?? specific?.decision?.behavior
  const why = specific?.permissionDecisionReason || output.reason
  if (permission === 'ask' || permission === 'defer') return { verdict: 'ask', reason: why }
  const rewrite = rewriteIn(output, input)
  if (rewrite?.fits) return { verdict: 'rewrite', reason: why || output.systemMessage }
  if (rewrite?.failsCall) return { verdict: 'block', reason: rewrite.problem, crashed: true }
  if (rewrite) return { verdict: 'error', reason: rewrite.problem }
  return noticeIn(event, output) ?? { verdict: allows(event, output) ? 'allow' : 'pass', reason: why }
}

export function addedBy({ hookSpecificOutput: specific }: HookOutput): string | undefined {
  return [specific?.additionalContext, specific?.initialUserMessage].filter(Boolean).join('\n') || undefined
}

/** What the output tells the model or the user: all that a hook running in the background can do. */
export function noticeIn(event: string, output: HookOutput): Effect | null {
  const { context } = eventRules(event)
  const added = addedBy(output)
  if (added && context) return { verdict: context, reason: added }
  return output.systemMessage ? { verdict: 'warn', reason: output.systemMessage } : null
}

function allows(event: string, { decision, hookSpecificOutput: specific }: HookOutput): boolean {
  return (
    (decision === 'approve' && event === 'PreToolUse') ||
    (specific?.permissionDecision ?? specific?.decision?.behavior) === 'allow' ||
    specific?.action === 'accept'
  )
}

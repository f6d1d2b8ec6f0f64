import { z } from 'zod'
import { memoize } from '../../memoize'
import type { HookResult } from '../agent'
import { firstText, nestedIn, parseAnswer } from '../answer'
import { eventRules } from '../claude-code/events'
import { describeIssue } from '../claude-code/verdict-output'
import type { Meant } from '../intent/decision'
import { blockByFailure, type Effect, type Reading } from '../intent/faults'

// Codex 0.177.4. It reads JSON only after exit 0, and one field that it does not know voids the whole answer.

const STOPS = ['Stop', 'SubagentStop']
const TAKES_BLOCK = ['PreToolUse', 'PostToolUse', 'UserPromptSubmit', ...STOPS]
const GUARDS_CALL = ['PreToolUse', 'PermissionRequest']
const READS_PLAIN_TEXT = ['SessionStart', 'SubagentStart', 'UserPromptSubmit']
const TAKES_CONTEXT = [...READS_PLAIN_TEXT, 'PreToolUse', 'PostToolUse']

const text = z.string().nullish()
const nestedSchema = z.strictObject({
  hookEventName: z.string(),
  additionalContext: text,
  permissionDecision: z.enum(['allow', 'deny', 'ask']).nullish(),
  permissionDecisionReason: text,
  updatedInput: z.unknown().optional(),
  decision: z.strictObject({ behavior: z.enum(['allow', 'deny']), message: text }).nullish(),
})
const outputSchema = z.strictObject({
  continue: z.boolean().optional(),
  suppressOutput: z.boolean().optional(),
  stopReason: text,
  systemMessage: text,
  decision: z.literal('block').nullish(),
  reason: text,
  hookSpecificOutput: nestedSchema.nullish(),
})
type Output = z.infer<typeof outputSchema>

function nestedSchemaOf(event: string): z.ZodType {
  if (event === 'PreToolUse') return nestedSchema.omit({ decision: true })
  if (event === 'PermissionRequest') return nestedSchema.pick({ hookEventName: true, decision: true })
  return TAKES_CONTEXT.includes(event) ? nestedSchema.pick({ hookEventName: true, additionalContext: true }) : z.never()
}

const schemaOf = memoize((event: string) => {
  const schema = outputSchema.extend({ hookSpecificOutput: nestedSchemaOf(event).nullish() })
  return (TAKES_BLOCK.includes(event) ? schema : schema.omit({ decision: true, reason: true })) as z.ZodType<Output>
})

const canRefuse = (event: string): boolean => TAKES_BLOCK.includes(event) || event === 'PermissionRequest'

export function read({ event, stdout }: HookResult): Reading {
  const json = parseAnswer(stdout)
  return {
    kind: eventRules(event).kind,
    canRefuse: canRefuse(event),
    canPermit: event === 'PermissionRequest',
    canAddContext: TAKES_CONTEXT.includes(event),
    readsPlainText: READS_PLAIN_TEXT.includes(event),
    isText: !/^\s*[{[]/.test(stdout),
    json,
    passedOn: [json?.systemMessage, nestedIn(json).additionalContext],
  }
}

/** What is well formed, and still fails the hook. */
function unsupportedIn(event: string, output: Output): string | null {
  const { permissionDecision: permission, permissionDecisionReason, updatedInput } = output.hookSpecificOutput ?? {}
  if (GUARDS_CALL.includes(event) && (output.continue === false || output.stopReason || output.suppressOutput)) {
    return `\`continue\`, \`stopReason\` and \`suppressOutput\` are not supported on ${event}.`
  }
  if (permission === 'ask') return '`ask` is not supported.'
  if ((permission === 'allow') !== (updatedInput != null)) return '`allow` and `updatedInput` work only together.'
  const lacksReason =
    permission === 'deny' ? !firstText(permissionDecisionReason) : output.decision && !firstText(output.reason)
  return lacksReason ? 'A refusal needs a reason.' : null
}

function readOutput(event: string, json: object | undefined): Output | string {
  if (!json) return 'The output is not the JSON that Codex expects.'
  const parsed = schemaOf(event).safeParse(json)
  const problem = parsed.success ? unsupportedIn(event, parsed.data) : `${describeIssue(parsed.error)}.`
  return problem || !parsed.success ? `Codex rejects the output. ${problem}` : parsed.data
}

export function effectOf(result: HookResult, reading: Reading): Effect {
  const { event, exitCode, stdout, stderr, handler } = result
  if (exitCode === 2 && reading.canRefuse && stderr.trim()) return { verdict: 'block', reason: stderr }
  const failsClosed = handler?.onFailure === 'block' && reading.canRefuse && !STOPS.includes(event)
  if (exitCode !== 0) {
    return failsClosed ? blockByFailure(result, reading) : { verdict: 'error', reason: stderr.trim() || stdout }
  }
  const said = stdout.trim()
  if (reading.isText && said && reading.readsPlainText) return { verdict: 'context', reason: said, injected: said }
  if (reading.isText && !(said && STOPS.includes(event))) return { verdict: 'pass' }
  const output = readOutput(event, reading.json)
  return typeof output === 'string' ? { verdict: 'error', reason: output } : decisionIn(event, output)
}

function decisionIn(event: string, output: Output): Effect {
  const nested = output.hookSpecificOutput
  const injected = firstText(nested?.additionalContext)
  const permission = nested?.permissionDecision ?? nested?.decision?.behavior
  const reason = firstText(nested?.permissionDecisionReason, nested?.decision?.message, output.reason)
  if (output.continue === false && event !== 'SubagentStart' && event !== 'SessionEnd') {
    // After a tool it only puts the reason in place of the result.
    return { verdict: event === 'PostToolUse' ? 'block' : 'halt', reason: firstText(output.stopReason, reason) }
  }
  if (permission === 'deny' || output.decision) return { verdict: 'block', reason, injected }
  if (nested?.updatedInput != null) return { verdict: 'rewrite', reason, injected }
  if (injected) return { verdict: READS_PLAIN_TEXT.includes(event) ? 'context' : 'warn', reason: injected, injected }
  if (output.systemMessage) return { verdict: 'warn', reason: output.systemMessage }
  return { verdict: permission ? 'allow' : 'pass' }
}

export function answerFor(event: string, decision: Meant['decision']): object | null {
  const nested = (fields: object) => ({ hookSpecificOutput: { hookEventName: event, ...fields } })
  if (decision === 'context') return TAKES_CONTEXT.includes(event) ? nested({ additionalContext: '…' }) : null
  if (event === 'PermissionRequest' && decision === 'allow') return nested({ decision: { behavior: 'allow' } })
  if (decision !== 'deny' || !canRefuse(event)) return null
  if (event === 'PreToolUse') return nested({ permissionDecision: 'deny', permissionDecisionReason: '…' })
  return event === 'PermissionRequest'
    ? nested({ decision: { behavior: 'deny', message: '…' } })
    : { decision: 'block', reason: '…' }
}

export function whyLost({ event, exitCode }: HookResult, { json }: Reading): string | null {
  if (exitCode === 2) return 'Codex takes exit 2 for a refusal only with a reason on stderr.'
  if (exitCode !== 0) return `Codex takes exit ${exitCode} for a failure, whatever was printed.`
  const output = json && readOutput(event, json)
  return typeof output === 'string' ? output : null
}

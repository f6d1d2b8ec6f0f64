import { stripVTControlCharacters } from 'node:util'
import { eventRules } from '@/core/agents/claude-code/events'
import type { Attachment, SystemLine } from './line-schemas'
import type { HookEvidence } from './steps'

// Each shape in which some version of Claude Code writes down what a hook did.

const FAILURE_LEAD = /^Failed with non-blocking status code:? ?/
const MISSING_SCRIPT = /^Hook script appears to be missing — .{0,5000}? exited 2 with: (.{0,2000})\. Treating as/s

export function attachmentEvidence(attachment: Attachment, event: string): HookEvidence[] {
  const { command: label, durationMs, exitCode = 0, stdout = '', stderr = '' } = attachment
  switch (attachment.type) {
    case 'hook_success':
      return [{ type: 'result', label, durationMs, exitCode, stdout, stderr }]
    case 'hook_non_blocking_error':
      return [
        { ...failure(stderr), label: label ?? /^HTTP \d+ from (\S+)/.exec(stderr)?.[1], durationMs, exitCode, stdout },
      ]
    case 'hook_cancelled':
      if (!attachment.timedOut) return [{ type: 'interrupted', label }]
      return [{ type: 'result', label, durationMs, exitCode: null, stdout, stderr, failure: 'timeout' }]
    case 'hook_blocking_error': {
      const { command, blockingError: text = '' } = attachment.blockingError ?? {}
      return [{ type: 'refusal', label: command, text }]
    }
    case 'hook_additional_context':
      return texts(attachment.content).map((text) => ({
        type: 'effect',
        verdict: eventRules(event).context ?? 'warn',
        text,
        injected: true,
      }))
    case 'hook_system_message':
      return texts(attachment.content).map((text) => ({ type: 'effect', verdict: 'warn', text }))
    case 'hook_stopped_continuation':
      return [{ type: 'effect', verdict: 'halt', text: attachment.message ?? '' }]
    case 'hook_deferred_tool':
      return [{ type: 'effect', verdict: 'ask', text: '' }]
    case 'hook_permission_decision':
      return [{ type: 'effect', verdict: attachment.decision === 'deny' ? 'block' : 'allow', text: '' }]
    default:
      return []
  }
}

function texts(content: unknown): string[] {
  return [content].flat().filter((text) => typeof text === 'string')
}

function failure(message: string): HookEvidence & { type: 'result' } {
  const stderr = MISSING_SCRIPT.exec(message)?.[1] ?? message.replace(FAILURE_LEAD, '')
  return { type: 'result', exitCode: 1, stdout: '', stderr, failure: 'error' }
}

/** The refusal in a tool's error result, where a PreToolUse hook blocked the call. */
export function toolRefusal(tool: string, result: string): HookEvidence | null {
  if (result.startsWith(`Hook PreToolUse:${tool} denied this tool`)) return { type: 'refusal', text: '' }
  const leads = [`PreToolUse:${tool} hook error: `, `${tool} operation blocked by hook:\n- `]
  const lead = leads.find((candidate) => result.startsWith(candidate))
  return lead ? { type: 'refusal', text: result.slice(lead.length) } : null
}

/** The refusal that a Stop hook sent back to the model. */
export function stopRefusal(message: string): HookEvidence | null {
  const lead = /^(?:Subagent)?Stop hook feedback:\n(?:- (?=\[))?/.exec(message)
  return lead && { type: 'refusal', text: message.slice(lead[0].length) }
}

export function promptHalt(message: string): HookEvidence | null {
  const lead = /^Operation stopped by hook(?:: |$)/.exec(message)
  return lead && { type: 'effect', verdict: 'halt', text: message.slice(lead[0].length) }
}

/** A prompt that a hook dropped. The notice is the only place where the prompt appears. */
export function promptRefusal(notice: string): { event: string; prompt: string; evidence: HookEvidence } | null {
  const lead = /^(UserPrompt\w+) operation blocked by hook:\n/.exec(notice)
  if (!lead?.[1]) return null
  const [text = '', ...prompt] = notice.slice(lead[0].length).split('\n\nOriginal prompt: ')
  return { event: lead[1], prompt: prompt.join('\n\nOriginal prompt: '), evidence: { type: 'refusal', text } }
}

const EARLY_RESULT = /^(\w+)(?::\S+)? \[(.*?)\] (?:completed successfully|failed with non-blocking status code (\d+))/s

/** Version 1.0 reports each hook in a sentence. */
export function earlyResult(notice: string): { event: string; evidence: HookEvidence } | null {
  const plain = stripVTControlCharacters(notice)
  const [lead, event, label, status] = EARLY_RESULT.exec(plain) ?? []
  if (!lead || !event) return null
  const output = plain.slice(lead.length).replace(/^: /, '')
  if (status) return { event, evidence: { ...failure(output), label, exitCode: Number(status) } }
  return { event, evidence: { type: 'result', label, exitCode: 0, stdout: output, stderr: '' } }
}

/** The blocks and failures in a Stop summary, less those that had lines of their own. */
export function summaryEvidence(summary: SystemLine, earlier: HookEvidence[]): HookEvidence[] {
  const { hookErrors = [], hookAdditionalContext = [], failedHookErrorIndexes } = summary
  const told = new Set(earlier.flatMap((evidence) => (evidence.type === 'refusal' ? [evidence.text.trim()] : [])))
  const hasFailures = earlier.some((evidence) => evidence.type === 'result' && evidence.failure)
  const errors = hookErrors.flatMap((text, index): HookEvidence[] => {
    if (told.has(text.trim())) return []
    const failed = failedHookErrorIndexes ? failedHookErrorIndexes.includes(index) : !text.startsWith('[')
    if (failed) return hasFailures ? [] : [failure(text)]
    return told.size > 0 ? [] : [{ type: 'refusal', text }]
  })
  // Added context forces another turn, as a block does.
  const added = hookAdditionalContext
    .filter((text) => text.trim() && !earlier.some((evidence) => evidence.type === 'effect' && evidence.text === text))
    .map((text): HookEvidence => ({ type: 'effect', verdict: 'block', text, injected: true }))
  return [...errors, ...added]
}

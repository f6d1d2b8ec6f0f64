import type { HookResult } from '../agent'
import type { Meant } from '../intent/decision'
import { misplacedIn } from '../intent/faults'
import { eventRules } from './events'
import { readingOf } from './verdict-intent'
import { afterGoingAsync, readStdout } from './verdict-output'

/** The JSON that gives a decision on an event, or null where the event takes no such decision. */
export function jsonFor(event: string, decision: Meant['decision']): string | null {
  const { output = [], refusedBy, context } = eventRules(event)
  const own = (fields: object) => JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...fields } })
  if (decision === 'context')
    return context && output.includes('additionalContext') ? own({ additionalContext: '…' }) : null
  const why = decision === 'allow' ? undefined : '…'
  if (output.includes('permissionDecision')) return own({ permissionDecision: decision, permissionDecisionReason: why })
  if (output.includes('decision'))
    return decision === 'ask' ? null : own({ decision: { behavior: decision, message: why } })
  return decision === 'deny' && refusedBy === 'exit-2' ? JSON.stringify({ decision: 'block', reason: why }) : null
}

export function adviceOnLostBlock(result: HookResult): string {
  const { event, exitCode, stderr, handler } = result
  const { refusedBy, keepsWorking } = eventRules(event)
  if (!refusedBy) return `No hook can block on ${event}. Move the check to an event that comes before the action.`
  if (handler?.async || afterGoingAsync(result.stdout) !== null) {
    return 'It runs in the background, so its answer comes too late. Take `async` out.'
  }
  if (exitCode === null)
    return 'It was killed before it ended, and its answer was dropped. Make it exit once it has answered.'
  const answer = jsonFor(event, 'deny')
  if (!answer) return 'Exit with any status but 0, and write the reason to stderr.'
  const print = `Print \`${answer}\` to stdout, and nothing else.`
  const stdout = readStdout(event, result.stdout)
  if (stdout.kind === 'invalid') return `${stdout.problem.replace(/\.?$/, '.')} ${print}`
  if (stdout.kind === 'json' && stdout.output.continue === false) {
    return `\`continue: false\` ends the turn only after the call has run. ${print}`
  }
  if (refusedBy === 'json' || /[{}]/.test(result.stdout) || stderr.trimStart().startsWith('{')) {
    return `Claude Code does not read the refusal where it stands. ${print}`
  }
  if (exitCode === 2 && keepsWorking)
    return `With “no such file” on stderr, exit 2 is taken for a missing script. ${print}`
  return `Exit with 2, not ${exitCode}, and write the reason to stderr.`
}

export function adviceOnUnheard(result: HookResult): string {
  const { event } = result
  const meant = misplacedIn(readingOf(result))
  const answer = meant && jsonFor(event, meant.decision)
  if (answer) return `Print \`${answer}\`.`
  if (meant?.decision === 'ask') return `To leave it to a person on ${event}, print nothing.`
  const context = eventRules(event).context === 'block' ? null : jsonFor(event, 'context')
  return `To tell the user, print \`{"systemMessage":"…"}\`.${context ? ` To tell the agent, print \`${context}\`.` : ''}`
}

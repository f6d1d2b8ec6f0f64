import { HINDERING_VERDICTS, type Verdict } from '../../vocabulary'
import type { HookResult, Unheard } from '../agent'
import { type Crash, crashIn } from '../intent/crash'
import { denyInText, type Meant, meantByJson } from '../intent/decision'
import { announcesRefusal, readsAsRefusal } from '../intent/refusal'
import { addressesSomeone } from '../intent/remark'
import { checksWork } from '../kinds'
import { eventRules } from './events'
import { readStdout, type Stdout } from './verdict-output'

// Where what a hook meant is not what Claude Code did.

export function crashOf({ event, exitCode, stdout, stderr }: HookResult): Crash | null {
  // A hook that passes with no answer has no reason to pass on another program's errors.
  return crashIn(stderr, checksWork(eventRules(event).kind) && (exitCode !== 0 || stdout !== ''))
}

function meantByStdout(stdout: Stdout): Meant | null {
  if (!stdout.json) return null
  const { systemMessage, hookSpecificOutput: specific } = stdout.kind === 'json' ? stdout.output : {}
  const passedOn = [systemMessage, specific?.additionalContext, specific?.initialUserMessage]
  return meantByJson(stdout.json, (text) => passedOn.includes(text))
}

/** The block that a hook attempted, where the action went through all the same. */
export function lostBlock(result: HookResult, stdout: Stdout, verdict: Verdict): { reason: string | null } | null {
  const { event, exitCode, stderr } = result
  const { kind, refusedBy, readsPlainText, showsText } = eventRules(event)
  if (verdict === 'halt' && kind === 'before-tool' && stdout.kind === 'json') {
    const reason = stdout.output.stopReason || stdout.output.reason || stdout.output.systemMessage || stderr
    return readsAsRefusal(reason) ? { reason } : null
  }
  if (HINDERING_VERDICTS.includes(verdict)) return null
  if (verdict === 'warn' && result.handler?.asyncRewake === true) return null

  // Text that is handed to the model or the screen may well quote a deny.
  const quotes =
    verdict === 'rewrite' ||
    (stdout.kind === 'text' && readsPlainText && (!refusedBy || !/^\{/m.test(result.stdout.trim())))
  const meant = quotes ? null : stdout.json ? meantByStdout(stdout) : denyInText(result.stdout)
  const denied = meant?.decision === 'deny' ? meant : denyInText(stderr)
  if (denied) return denied

  if (result.timedOut || exitCode === null || exitCode >= 126) return null
  const text = stdout.kind === 'text' ? result.stdout : ''
  if (exitCode === 0) {
    // Where nothing can be refused, or the action is over, such words are a report of what happened.
    if (verdict !== 'pass' || !refusedBy || showsText || kind === 'tool-failed') return null
    const reason = [stderr, text].find(announcesRefusal)
    return reason ? { reason } : null
  }
  const message = stderr.trim() || text
  if (exitCode === 2 && refusedBy) return crashOf(result) ? null : { reason: message }
  return (refusedBy || exitCode === 2) && readsAsRefusal(message) ? { reason: message } : null
}

/** The answer that a hook gave in a field that its event does not read. */
export function misplacedAnswer({ event, stdout }: HookResult): Meant | null {
  const meant = meantByStdout(readStdout(event, stdout))
  const { output = [], context } = eventRules(event)
  const decides = output.includes('permissionDecision') || output.includes('decision')
  // Elsewhere, an approval changes nothing wherever it stands.
  return meant && (meant.decision === 'context' ? context : decides) ? meant : null
}

export function unheardIn(result: HookResult): Unheard | null {
  const { event, stdout, stderr } = result
  if ((stdout === '' && stderr === '') || eventRules(event).showsText) return null
  const read = readStdout(event, stdout)
  const meant = meantByStdout(read)
  // A `message` may be mere chatter, but a field named for context is meant to be read.
  const isChatter = meant?.decision === 'context' && !/context"\s*:/i.test(stdout)
  if (meant && !isChatter && misplacedAnswer(result)) return 'answer'
  const text = meant?.decision === 'context' ? meant.reason : read.kind === 'text' ? stdout : null
  return addressesSomeone(stderr) || addressesSomeone(text ?? '') ? 'text' : null
}

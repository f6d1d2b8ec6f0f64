import { HINDERING_VERDICTS, type Verdict } from '../../vocabulary'
import type { HookResult, Judgement } from '../agent'
import { canBlock, eventRules } from './events'
import { decisionIn, noticeIn, refusalIn, type StatedVerdict } from './verdict-decision'
import { failedToStart, findDenyJson, isMissingScript, readsAsRefusal } from './verdict-intent'
import { announcesAsync, readStdout, type Stdout } from './verdict-output'

type Effect = StatedVerdict & { crashed?: boolean; injected?: string | undefined }

/** What Claude Code does with a hook's result, and whether that is what the hook meant. */
export function judge(raw: HookResult): Judgement {
  const result = asProcessResult(raw)
  const stdout = readStdout(result.event, result.stdout)
  const effect = runsInBackground(result) ? backgroundEffect(result, stdout) : foregroundEffect(result, stdout)
  const lost = lostBlock(result, stdout, effect.verdict)
  const reason = lost?.reason ?? (effect.verdict === 'pass' ? null : effect.reason)
  return {
    verdict: effect.verdict,
    fault: effect.crashed ? 'crash-block' : lost ? 'lost-block' : null,
    reason: reason?.trim() || null,
    injectedChars: effect.injected?.length ?? 0,
  }
}

function asProcessResult(result: HookResult): HookResult {
  const type = result.handler?.type
  if (type === 'prompt' || type === 'agent') {
    return { ...result, stdout: result.stdout.replace(/"ok"\s{0,20}:\s{0,20}false/, '"decision":"block"') }
  }
  if (type !== 'http') return result
  const status = result.exitCode ?? 0
  return status >= 200 && status < 300 ? { ...result, exitCode: 0 } : { ...result, exitCode: 1, stdout: '' }
}

function runsInBackground({ handler, stdout }: HookResult): boolean {
  return handler?.async === true || handler?.asyncRewake === true || announcesAsync(stdout)
}

function foregroundEffect(result: HookResult, stdout: Stdout): Effect {
  const { event, exitCode, stderr } = result
  const rules = eventRules(event)
  if (result.timedOut) return failure(result, { verdict: 'timeout' })

  const output = stdout.kind === 'json' ? stdout.output : null
  const refuses = rules.refusedBy === 'failure' ? exitCode !== 0 : rules.refusedBy === 'exit-2' && exitCode === 2
  if (refuses) {
    if (rules.keepsWorking && !result.stdout.trim() && isMissingScript(stderr))
      return { verdict: 'error', reason: stderr }
    if (rules.keepsWorking && rules.halts && output?.continue === false) return decisionIn(event, output)
    const refusal = output && refusalIn(event, output)
    const crashed = !refusal && (failedToStart(stderr) || (exitCode !== 2 && !readsAsRefusal(stderr)))
    const injected = output?.hookSpecificOutput?.additionalContext
    return { verdict: 'block', reason: refusal?.reason || stderr, crashed, injected }
  }

  if (output) {
    // Valid JSON overrides every other exit status, except that a handler that fails closed still counts the failure.
    const failed = exitCode !== 0 && exitCode !== 2 && failsClosed(result) && !refusalIn(event, output)
    if (!failed) return { ...decisionIn(event, output), injected: output.hookSpecificOutput?.additionalContext }
  }
  if (stdout.kind === 'invalid') return failure(result, { verdict: 'error', reason: stdout.problem })
  if (exitCode === 2) return { verdict: 'error', reason: stderr }
  if (exitCode !== 0) return failure(result, { verdict: 'error', reason: stderr.trim() || result.stdout })
  const text = result.stdout.trim()
  if (text && rules.readsPlainText && rules.context) return { verdict: rules.context, reason: text, injected: text }
  return { verdict: 'pass' }
}

function failsClosed({ event, handler }: HookResult): boolean {
  return handler?.onFailure === 'block' && canBlock(event) && !eventRules(event).keepsWorking
}

/** A failure lets the action through, unless the handler fails closed. */
function failure(result: HookResult, failed: StatedVerdict): Effect {
  if (!failsClosed(result)) return failed
  const meant = result.exitCode === 1 && !result.timedOut && readsAsRefusal(result.stderr)
  return { verdict: 'block', reason: failed.verdict === 'timeout' ? 'Timed out.' : failed.reason, crashed: !meant }
}

/** The action has gone ahead by the time that a background hook ends. */
function backgroundEffect(result: HookResult, stdout: Stdout): Effect {
  if (result.timedOut) return { verdict: 'timeout' }
  if (result.exitCode === 2 && result.handler?.asyncRewake === true) {
    return { verdict: 'warn', reason: result.stderr.trim() || result.stdout }
  }
  const notice = stdout.kind === 'json' ? noticeIn(result.event, stdout.output) : null
  if (notice && stdout.kind === 'json') {
    const verdict = notice.verdict === 'block' ? 'warn' : notice.verdict
    return { verdict, reason: notice.reason, injected: stdout.output.hookSpecificOutput?.additionalContext }
  }
  return result.exitCode === 0 ? { verdict: 'pass' } : { verdict: 'error', reason: result.stderr }
}

/** The block that a hook attempted, where the action went through all the same. */
function lostBlock(result: HookResult, stdout: Stdout, verdict: Verdict): { reason: string | null } | null {
  if (HINDERING_VERDICTS.includes(verdict)) return null
  if (verdict === 'warn' && result.handler?.asyncRewake === true) return null
  const { event, exitCode, stderr } = result
  const { refusedBy, readsPlainText } = eventRules(event)

  // Text that is handed to the model or the screen may well quote a deny.
  const quotes =
    verdict === 'rewrite' ||
    (stdout.kind === 'text' && readsPlainText && (!refusedBy || !/^\{/m.test(result.stdout.trim())))
  const denied = quotes ? null : (findDenyJson(result.stdout, stdout.kind === 'json') ?? findDenyJson(stderr))
  if (denied) return denied

  if (result.timedOut || exitCode === null || exitCode === 0 || exitCode >= 126) return null
  const message = stderr.trim() || (stdout.kind === 'text' ? result.stdout : '')
  if (exitCode === 2 && refusedBy) return failedToStart(stderr) ? null : { reason: message }
  return (refusedBy || exitCode === 2) && readsAsRefusal(message) ? { reason: message } : null
}

import type { HookResult, Judgement } from '../agent'
import { type Effect, judgementOf, SILENT_PASS } from '../intent/faults'
import { readsAsRefusal } from '../intent/refusal'
import { edges, linesOf } from '../intent/text'
import { canBlock, eventRules } from './events'
import { addedBy, decisionIn, noticeIn, refusalIn } from './verdict-decision'
import { lostBlockIn, readingOf } from './verdict-intent'
import { afterGoingAsync, type HookOutput, readStdout, type Stdout } from './verdict-output'

const MISSING_SCRIPT = /no such file|can't open/i

/** What Claude Code does with a hook's result, and whether that is what the hook meant. */
export function judge(raw: HookResult): Judgement {
  const result = asProcessResult(raw)
  const { event, handler } = result
  if (result.exitCode === 0 && !result.stdout && !result.stderr && !result.timedOut && !eventRules(event).needsPath) {
    return SILENT_PASS
  }
  const late = afterGoingAsync(result.stdout)
  const stdout = readStdout(event, late?.trim() ? late : result.stdout)
  const inBackground = late !== null || handler?.async === true || handler?.asyncRewake === true
  const effect = inBackground ? backgroundEffect(result, stdout) : foregroundEffect(result, stdout)
  return judgementOf(result, readingOf(result, stdout), effect, lostBlockIn(stdout))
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

function foregroundEffect(result: HookResult, stdout: Stdout): Effect {
  const { event, exitCode, stderr } = result
  const rules = eventRules(event)
  if (result.timedOut) return failure(result, { verdict: 'timeout' })

  const output = stdout.kind === 'json' ? stdout.output : null
  const refuses = rules.refusedBy === 'failure' ? exitCode !== 0 : rules.refusedBy === 'exit-2' && exitCode === 2
  if (refuses) {
    if (rules.keepsWorking && !result.stdout.trim() && MISSING_SCRIPT.test(edges(stderr)))
      return { verdict: 'error', reason: stderr }
    if (rules.keepsWorking && rules.halts && output?.continue === false) return decisionIn(result, output)
    const refusal = output && refusalIn(event, output)
    const crashed = !refusal && exitCode !== 2 && !readsAsRefusal(stderr)
    const injected = injectedBy(event, output)
    return { verdict: 'block', reason: refusal?.reason || stderr, crashed, injected }
  }

  if (rules.needsPath && !givesPath(result, output)) {
    return {
      verdict: 'block',
      reason: `It printed no path as its last line. A ${event} hook must make the worktree and print its path.`,
      crashed: true,
    }
  }
  if (output) {
    // Valid JSON overrides every other exit status, except that a handler that fails closed still counts the failure.
    const failed = exitCode !== 0 && exitCode !== 2 && failsClosed(result) && !refusalIn(event, output)
    if (!failed) return { ...decisionIn(result, output), injected: injectedBy(event, output) }
  }
  if (stdout.kind === 'invalid' && rules.refusedBy === 'failure') {
    return { verdict: 'block', reason: stdout.problem, crashed: true }
  }
  if (stdout.kind === 'invalid') return failure(result, { verdict: 'error', reason: stdout.problem })
  if (exitCode === 2) return { verdict: 'error', reason: stderr }
  if (exitCode !== 0) return failure(result, { verdict: 'error', reason: stderr.trim() || result.stdout })
  const text = result.stdout.trim()
  if (text && rules.readsPlainText && rules.context) return { verdict: rules.context, reason: text, injected: text }
  return { verdict: 'pass' }
}

function injectedBy(event: string, output: HookOutput | null): string | undefined {
  return output && eventRules(event).context ? addedBy(output) : undefined
}

/** Whether the folder is there is not known, so what cannot be a path is all that fails. */
function givesPath({ stdout, handler, input }: HookResult, output: HookOutput | null): boolean {
  if (handler?.type === 'http') return Boolean(output?.hookSpecificOutput?.worktreePath)
  const last = linesOf(stdout).at(-1)?.trim() ?? ''
  return /^(?:[A-Za-z]:|[\w.~-]*)[\\/]/.test(last) || (/^[\w.-]+$/.test(last) && last.includes(String(input?.name)))
}

function failsClosed({ event, handler }: HookResult): boolean {
  return handler?.onFailure === 'block' && canBlock(event) && !eventRules(event).keepsWorking
}

/** A failure lets the action through, unless the handler fails closed. */
function failure(result: HookResult, failed: Effect): Effect {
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
    return { verdict, reason: notice.reason, injected: injectedBy(result.event, stdout.output) }
  }
  return result.exitCode === 0 ? { verdict: 'pass' } : { verdict: 'error', reason: result.stderr }
}

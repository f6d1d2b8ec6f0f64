import { type Fault, HINDERING_VERDICTS, isFailure, isPass, type Verdict } from '../../vocabulary'
import type { HookResult, Judgement, Unheard } from '../agent'
import { checksWork, type EventKind } from '../kinds'
import { type Crash, complaintsIn, crashIn } from './crash'
import { denyInText, failedCheck, type Meant, meantByJson } from './decision'
import { announcesRefusal, readsAsRefusal } from './refusal'
import { addressesSomeone } from './remark'
import { linesOf } from './text'

// Where what a hook meant is not what its agent did.

/** How an agent reads one result. */
export interface Reading {
  kind: EventKind
  /** What a hook can do on this event, in one way or another. */
  canRefuse: boolean
  canPermit: boolean
  canAddContext: boolean
  /** Plain stdout reaches the model. */
  readsPlainText?: boolean | undefined
  /** What a hook prints as it succeeds is its product. */
  showsText?: boolean | undefined
  /** The agent takes stdout for plain text. */
  isText: boolean
  /** The answer as the hook printed it, where that parses. */
  json?: object | undefined
  /** The texts in it that the agent passes on. */
  passedOn: unknown[]
}

/** What the agent did. */
export interface Effect {
  verdict: Verdict
  reason?: string | undefined
  /** A block that the hook did not mean. */
  crashed?: boolean
  /** The context that it added. */
  injected?: string | undefined
}

export const SILENT_PASS: Judgement = { verdict: 'pass', fault: null, reason: null, injectedChars: 0 }

export function judgementOf(result: HookResult, reading: Reading, effect: Effect, findLost = lostBlock): Judgement {
  const faulty = faultIn(result, reading, effect, findLost)
  const reason = faulty?.reason ?? (effect.verdict === 'pass' ? null : effect.reason)
  return {
    verdict: effect.verdict,
    fault: faulty?.fault ?? null,
    reason: reason?.trim() || null,
    injectedChars: effect.injected?.length ?? 0,
  }
}

function faultIn(
  result: HookResult,
  reading: Reading,
  { verdict, crashed, reason }: Effect,
  findLost: typeof lostBlock,
): { fault: Fault; reason?: string | null } | null {
  const ownCrash = () => crashOf(result, reading) ?? complaintOf(result, reading, verdict)
  if (verdict === 'block') return crashed || ownCrash() ? { fault: 'crash-block' } : null
  const lost = findLost(result, reading, verdict)
  if (lost) return { fault: 'lost-block', reason: lost.reason }
  const crash = isFailure(verdict) || HINDERING_VERDICTS.includes(verdict) ? null : ownCrash()
  return crash && { fault: 'crash-pass', reason: verdict === 'pass' || !reason ? crash.line : null }
}

function crashOf({ exitCode, stdout, stderr }: HookResult, { kind }: Reading): Crash | null {
  // A hook that passes with no answer has no reason to pass on another program's errors.
  return crashIn(stderr, checksWork(kind) && (exitCode !== 0 || stdout !== ''))
}

/** A tool that could not read is a crash only where that left the gate open, or shut it without a word of its own. */
function complaintOf({ input, stdout, stderr }: HookResult, { kind }: Reading, verdict: Verdict): Crash | null {
  const complaints = complaintsIn(stderr, input)
  const [line] = complaints
  if (!line) return null
  const isAllItSaid = stdout === '' && complaints.length === linesOf(stderr).length
  return isPass(verdict) || (verdict === 'block' && isAllItSaid && !checksWork(kind)) ? { line } : null
}

function meantBy({ json, passedOn }: Reading): Meant | null {
  return json ? meantByJson(json, (text) => passedOn.includes(text)) : null
}

/** The block that a hook attempted, where the action went through all the same. */
export function lostBlock(result: HookResult, reading: Reading, verdict: Verdict): { reason: string | null } | null {
  const { exitCode, stdout, stderr } = result
  const { kind, canRefuse, readsPlainText, showsText, isText } = reading
  if (HINDERING_VERDICTS.includes(verdict)) return null

  // Text that is handed to the model or the screen may well quote a deny.
  const quotes = verdict === 'rewrite' || (isText && readsPlainText && (!canRefuse || !/^\{/m.test(stdout.trim())))
  const meant = quotes ? null : reading.json ? meantBy(reading) : denyInText(stdout)
  const denied = meant?.decision === 'deny' ? meant : denyInText(stderr)
  if (denied) return denied
  const failed = canRefuse && !quotes && reading.json && failedCheck(reading.json)
  if (failed) return failed

  if (result.timedOut || exitCode === null || exitCode >= 126) return null
  const text = isText ? stdout : ''
  if (exitCode === 0) {
    // Where nothing can be refused, or the action is over, such words are a report of what happened.
    if (verdict !== 'pass' || !canRefuse || showsText || kind === 'tool-failed') return null
    const reason = [stderr, text].find(announcesRefusal)
    return reason ? { reason } : null
  }
  const message = stderr.trim() || text
  if (exitCode === 2 && canRefuse) return crashOf(result, reading) ? null : { reason: message }
  return (canRefuse || exitCode === 2) && readsAsRefusal(message) ? { reason: message } : null
}

/** A block by an agent that takes a failure for one. It was meant if the hook exited with 2, or said no. */
export function blockByFailure({ exitCode, stdout, stderr }: HookResult, reading: Reading): Effect {
  const meant = meantBy(reading)
  if (meant?.decision === 'deny') return { verdict: 'block', reason: meant.reason ?? stderr }
  const reason = stderr.trim() || stdout
  const exited = exitCode !== null && exitCode < 126
  return { verdict: 'block', reason, crashed: exitCode !== 2 && !(exited && readsAsRefusal(reason)) }
}

/** The answer that a hook gave in a field that its event does not read. */
export function misplacedIn(reading: Reading): Meant | null {
  const meant = meantBy(reading)
  // Elsewhere, an approval changes nothing wherever it stands.
  return meant && (meant.decision === 'context' ? reading.canAddContext : reading.canPermit) ? meant : null
}

export function unheardIn({ stdout, stderr }: HookResult, reading: Reading): Unheard | null {
  if ((stdout === '' && stderr === '') || reading.showsText) return null
  const meant = meantBy(reading)
  // A `message` may be mere chatter, but a field named for context is meant to be read.
  const isChatter = meant?.decision === 'context' && !/context"\s*:/i.test(stdout)
  if (meant && !isChatter && misplacedIn(reading)) return 'answer'
  const text = meant?.decision === 'context' ? meant.reason : reading.isText ? stdout : null
  return addressesSomeone(stderr) || addressesSomeone(text ?? '') ? 'text' : null
}

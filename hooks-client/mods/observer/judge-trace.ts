import { isEqual, omit, sumBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import type { Fault, Verdict } from '@/core/vocabulary'

type Fields = Record<string, unknown>

/** One step of the chain beneath the observer, as Claude Code's `next.trace` has it, outermost first. */
interface Link {
  plugin: string
  tier: string
  outcome: string
  ms: number
  received: Fields
  returned?: Fields
  /** Why it was passed over without running. */
  reason?: string
}

interface Answer {
  verdict: Verdict
  reason?: string
  fault?: Fault
  injectedChars?: number
}

/** What one mod did with one event. */
export interface Decision extends Answer {
  plugin: string
  durationMs: number
  received: Fields
}

const ANSWERED = ['returned', 'passed', 'caught']
const OUTCOMES = [...ANSWERED, 'skipped', 'kept', 'expired', 'rejected']
const CLAUDE_CODES_OWN = ['core', 'builtin']
/** Where a mod has several hooks on one event, it counts as the first of these that any of them gave. */
const WEIGHTIEST_FIRST: Verdict[] = ['block', 'halt', 'ask', 'timeout', 'error', 'rewrite', 'context', 'allow', 'pass']

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null

function isLink(value: unknown): value is Link {
  if (!isFields(value)) return false
  const { plugin, tier, outcome, ms, received, returned } = value
  const isNamed = typeof plugin === 'string' && typeof tier === 'string' && OUTCOMES.includes(String(outcome))
  const hasAnswer = isFields(returned) || (returned === undefined && !ANSWERED.includes(String(outcome)))
  return isNamed && Number.isFinite(ms) && isFields(received) && hasAnswer
}

/** Each mod's decision. Null for a trace of a shape that this release does not know. */
export function judgeTrace(trace: unknown): Decision[] | null {
  if (!Array.isArray(trace) || !trace.every(isLink)) return null
  const decisions = trace.flatMap((link, index) => {
    const answer = CLAUDE_CODES_OWN.includes(link.tier) ? null : answerOf(link, trace.slice(index + 1))
    return answer ? [{ ...answer, plugin: link.plugin, durationMs: link.ms, received: link.received }] : []
  })
  const weight = ({ verdict }: Decision) => WEIGHTIEST_FIRST.indexOf(verdict)
  return [...groupBy(decisions, ({ plugin }) => plugin).values()].map((own) => ({
    ...own.reduce((a, b) => (weight(b) < weight(a) ? b : a)),
    durationMs: sumBy(own, ({ durationMs }) => durationMs),
  }))
}

/** Null where the mod had no say: it was passed over, or what lay beneath it failed. */
function answerOf(link: Link, beneath: Link[]): Answer | null {
  const { outcome, returned = {} } = link
  if (outcome === 'expired') return { verdict: 'timeout' }
  if (outcome === 'skipped' && link.reason) return null
  if (outcome === 'rejected' && beneath.some((each) => each.outcome === 'rejected')) return null
  if (!ANSWERED.includes(outcome)) return { verdict: 'error' }

  // An answer includes those beneath it, so only the difference is this mod's own.
  const given = beneath.find((each) => each.returned)?.returned
  const refusal = refusalIn(returned)
  const isOwnRefusal = refusal !== undefined && refusal !== refusalIn(given ?? {})
  if (outcome === 'caught') {
    return isOwnRefusal ? { verdict: 'block', fault: 'crash-block', reason: refusal } : { verdict: 'error' }
  }
  if (isOwnRefusal) return { verdict: 'block', reason: refusal }
  const isOwn = (field: string) => returned[field] !== undefined && !isEqual(returned[field], given?.[field])
  if (isOwn('preventContinuation')) return { verdict: 'halt', reason: textOf(returned.stopReason) }
  if (isOwn('ask')) return { verdict: 'ask', reason: textOf(returned.ask) }

  const handedOn = beneath[0]?.received ?? link.received
  if (!isEqual(omit(handedOn, CONTEXT), omit(link.received, CONTEXT))) return { verdict: 'rewrite' }
  if (refusal === undefined && given && refusalIn(given) !== undefined) return { verdict: 'allow' }
  if (REWRITTEN.some(isOwn)) return { verdict: 'rewrite' }
  const added = [...addedContext(returned, given), ...addedContext(handedOn, link.received)].join('\n')
  if (added) return { verdict: 'context', reason: added, injectedChars: added.length }
  return { verdict: isOwn('allow') || isOwn('decision') ? 'allow' : 'pass' }
}

const CONTEXT = ['context', 'additionalContext']
const REWRITTEN = ['result', 'updatedInput', 'updatedToolOutput', 'updatedMCPToolOutput']

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)

function refusalIn({ deny, drop, block, decision }: Fields): string | undefined {
  if (isFields(decision) && decision.behavior === 'deny') return textOf(decision.message) ?? ''
  return textOf(deny ?? drop ?? block)
}

function addedContext(after: Fields, before: Fields = {}): string[] {
  const textsIn = (fields: Fields) => CONTEXT.flatMap((name) => fields[name]).filter((text) => typeof text === 'string')
  const earlier = textsIn(before)
  return textsIn(after).filter((text) => !earlier.includes(text))
}

import { partition, takeWhile } from 'es-toolkit'
import { isFire, type Label } from '@/core/vocabulary'
import { formatCount, formatPercent, formatRoundPercent, plural } from '../format'
import { wilson } from '../proportion'
import type { Call, Difference } from './compare-runs'

/** So many calls with no failure put the rate of failures under 5%, with 95% confidence. */
const LEAST_CALLS = 60
const MOST_FAILED_SHARE = 0.01

export interface Evidence {
  standing: 'enough' | 'waiting' | 'against'
  /** What the standing rests on, or what it waits for. */
  reasons: string[]
}

type Reason = [Evidence['standing'], string]

/** The label that speaks against the gate on trial: it let a right fire through, or made a wrong one. */
export function isAgainst({ difference, judged }: Call): boolean {
  const against: Partial<Record<Difference, Label>> = { looser: 'right', stricter: 'wrong', different: 'wrong' }
  return difference !== null && judged.label === against[difference]
}

/** Labels speak for the calls that have none only as far as they were given in the list's random order, with no gap. */
function weighLabels(calls: readonly Call[], limit: number, what: string, harm: string): Reason[] {
  if (calls.length === 0) return []
  const inOrder = takeWhile(calls, ({ judged }) => judged.label !== null)
  const sure = inOrder.filter(({ judged }) => judged.label !== 'unsure')
  const bad = sure.filter(isAgainst).length
  const all = `${plural(calls.length, 'call')} ${what}`
  const share = `${bad === 0 ? 'none' : formatCount(bad)} ${bad > 1 ? 'were' : 'was'} ${harm}`
  if (sure.length === calls.length) {
    const isTooMany = bad / calls.length > limit
    const over = isTooMany ? `, which is over your limit of ${formatRoundPercent(limit)}` : ''
    return [[isTooMany ? 'against' : 'enough', `Of ${all}, ${share}${over}.`]]
  }
  const [low, high] = wilson(bad, sure.length) ?? [0, 1]
  const sample = `Of ${all}, ${formatCount(sure.length)} were labelled in random order, and ${share}`
  if (low > limit) return [['against', `${sample}: at least ${formatPercent(low)}, with 95% confidence.`]]
  if (high <= limit) return [['enough', `${sample}: at most ${formatPercent(high)}, with 95% confidence.`]]
  const open = calls.filter(({ judged }) => judged.label === null || judged.label === 'unsure').length
  return [['waiting', `Of ${all}, ${formatCount(open)} ${open === 1 ? 'is' : 'are'} not yet labelled right or wrong.`]]
}

/** Whether a trial has shown enough to go live. `calls` come in random order, and `limit` is the owner's for false positives. */
export function weighTrial(calls: readonly Call[], limit: number): Evidence {
  const having = (...kinds: Difference[]): Call[] =>
    calls.filter(({ difference }) => difference !== null && kinds.includes(difference))
  const [looser, failed] = [having('looser'), having('failed').length]
  const lost = looser.filter(isAgainst).length
  const [fired, approvals] = partition(having('stricter', 'different'), ({ tried }) => isFire(tried.verdict))
  const seen = plural(calls.length, 'call')
  const reasons: Reason[] = [
    calls.length < LEAST_CALLS
      ? ['waiting', `It has been tried on ${seen}, of the ${LEAST_CALLS} that it takes.`]
      : ['enough', `It has been tried on ${seen}.`],
  ]
  if (lost > 0) {
    reasons.push(['against', `It would have let through ${plural(lost, 'call')} that the live gate was right to stop.`])
  } else reasons.push(...weighLabels(looser, limit, 'that only the live gate fired on', 'a true catch'))
  reasons.push(...weighLabels(fired, limit, 'that it would newly fire on', 'a false positive'))
  if (failed > 0) {
    const standing = failed / calls.length > MOST_FAILED_SHARE ? 'against' : 'enough'
    reasons.push([standing, `It crashed or timed out on ${formatCount(failed)} of ${seen}.`])
  }
  if (approvals.length > 0) {
    reasons.push([
      'enough',
      `It would change whether you are asked on ${plural(approvals.length, 'call')}, which no label judges.`,
    ])
  }
  if (calls.length > 0 && !calls.some(({ tried }) => isFire(tried.verdict))) {
    reasons.push(['waiting', 'It has not fired yet, so nothing here shows that it catches anything.'])
  }
  const standing = (['against', 'waiting'] as const).find((each) => reasons.some(([own]) => own === each)) ?? 'enough'
  return { standing, reasons: reasons.flatMap(([own, words]) => (own === standing ? words : [])) }
}

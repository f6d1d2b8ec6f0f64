import { isFailure } from '@/core/vocabulary'
import { type Figures, failuresOf, type OutcomeCount } from '../../figures'
import { formatCount, formatTimes, plural } from '../../format'
import { links } from '../../links'
import { hasRecovered, runRule, underEach } from './rule'

const ENOUGH_FAILURES = 3
const TOLERATED_SHARE = 0.05

/** A refusal that came out as an error is a lost block, which has a finding of its own. */
export function breakages(facts: Figures): number {
  return Math.max(0, failuresOf(facts) - facts.faults['lost-block'])
}

export function isBreakage({ verdict, fault }: Pick<OutcomeCount, 'verdict' | 'fault'>): boolean {
  return isFailure(verdict) && fault !== 'lost-block'
}

export function failsOften(failed: number, runs: number): boolean {
  return failed >= ENOUGH_FAILURES && failed / runs >= TOLERATED_SHARE
}

/** The most runs among which so many failures are often. */
export function mostRunsWhileBroken(failed: number): number {
  return failed < ENOUGH_FAILURES ? 0 : Math.floor(failed / TOLERATED_SHARE)
}

export const broken = runRule({
  kind: 'broken',
  words: 'broken',
  severities: ['error', 'warning'],
  quotable: true,
  symptomOf: 'failure',
  breaksGate: true,
  recovers: true,
  judges: 'repo',
  applies(facts) {
    const failed = breakages(facts)
    const isFrequent = failed === facts.runs || failsOften(failed, facts.runs)
    return isFrequent && !hasRecovered(failed, facts)
  },
  remark(facts) {
    const { runs, verdicts, gate, query } = facts
    const failed = failuresOf(facts)
    const mostlyTimeouts = verdicts.timeout > verdicts.error
    const how = verdicts.error === 0 ? 'timed out' : verdicts.timeout === 0 ? 'failed' : 'failed or timed out'
    const effect = gate.role === 'guard' ? ', and each time the action went unchecked' : ''
    // Where its passes left no record, the share that failed is not known.
    const hasShare = facts.partialRuns === 0
    const often = hasShare
      ? `on ${formatCount(failed)} of ${facts.estimated > 0 ? 'about ' : ''}${plural(runs, 'run')}`
      : formatTimes(failed)
    return {
      severity: hasShare && failed / runs >= 0.5 ? 'error' : 'warning',
      message: `${how} ${often}${effect}.`,
      fix: mostlyTimeouts
        ? underEach(
            facts,
            ({ timeoutUnit }) => `Make it quicker, or raise its \`timeout\`, which counts ${timeoutUnit}.`,
          )
        : 'Run it by hand on a failed run’s input.',
      evidence: [{ label: 'See the failures', href: links.runs({ ...query, verdict: 'error,timeout' }) }],
      harm: failed,
      level: hasShare ? failed / runs : failed,
    }
  },
})

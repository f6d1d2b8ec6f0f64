import { fireRateOf } from '../../figures'
import { formatCount, formatFireRate } from '../../format'
import { links } from '../../links'
import { runRule } from './rule'

const ENOUGH_RUNS = 50

export const noisy = runRule({
  kind: 'noisy',
  words: 'noisy',
  severities: ['warning'],
  quotable: true,
  judges: 'version',
  applies(facts) {
    // An `if` rule may pick the very commands that the gate forbids; then firing every time is right.
    if (facts.gate.role !== 'guard' || facts.narrowed || facts.fires < ENOUGH_RUNS / 2) return false
    // Blocks that come from crashing have a finding of their own.
    const { runs, interval } = fireRateOf({ ...facts, fires: facts.fires - facts.faults['crash-block'] })
    return runs >= ENOUGH_RUNS && !!interval && interval[0] > 0.5
  },
  remark(facts) {
    const rate = fireRateOf(facts)
    return {
      message: `fired on ${formatFireRate(rate)} of calls: probably false positives. Review 20.`,
      fix: `That is ${formatCount(rate.fires)} of ${formatCount(rate.runs)} runs. A guard that always fires gets ignored: narrow its matcher, or what it looks for.`,
      evidence: [
        { label: 'Review 20', href: links.review({ gateId: facts.gate.id }) },
        { label: 'See the fires', href: links.runs({ ...facts.query, verdict: 'fires' }) },
      ],
      harm: rate.fires,
      level: rate.rate ?? 0,
    }
  },
})

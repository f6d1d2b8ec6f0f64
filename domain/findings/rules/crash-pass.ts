import { formatTimes } from '../../format'
import { links } from '../../links'
import { hasRecovered, runRule } from './rule'

export const crashPass = runRule({
  kind: 'crash-pass',
  words: 'passes by crashing',
  severities: ['error', 'warning'],
  symptomOf: 'failure',
  breaksGate: true,
  recovers: true,
  judges: 'repo',
  applies: (facts) => facts.faults['crash-pass'] > 0 && !hasRecovered(facts.faults['crash-pass'], facts),
  remark: ({ faults, gate, query }) => ({
    severity: gate.role === 'guard' ? 'error' : 'warning',
    message: `crashed ${formatTimes(faults['crash-pass'])} without reporting a failure, and the action went ahead.`,
    fix: 'Repair it, and let it fail when it cannot do its job.',
    evidence: [{ label: 'See the crashes', href: links.runs({ ...query, verdict: 'all', fault: 'crash-pass' }) }],
    harm: faults['crash-pass'],
  }),
})

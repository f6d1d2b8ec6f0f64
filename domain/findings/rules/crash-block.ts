import { plural } from '../../format'
import { links } from '../../links'
import { hasRecovered, runRule, underEach } from './rule'

export const crashBlock = runRule({
  kind: 'crash-block',
  words: 'blocks by crashing',
  severities: ['error'],
  quotable: true,
  symptomOf: 'failure',
  breaksGate: true,
  recovers: true,
  judges: 'repo',
  applies: (facts) => facts.faults['crash-block'] > 0 && !hasRecovered(facts.faults['crash-block'], facts),
  remark: ({ faults, agents, query }) => ({
    message: `blocked ${plural(faults['crash-block'], 'action')} only because it crashed.`,
    fix: `${underEach({ agents }, (agent) => agent.whyCrashBlocks)} Repair the script or its path.`,
    evidence: [{ label: 'See the crashes', href: links.runs({ ...query, verdict: 'all', fault: 'crash-block' }) }],
    harm: faults['crash-block'],
  }),
})

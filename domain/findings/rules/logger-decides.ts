import { plural } from '../../format'
import { links } from '../../links'
import { type RunFacts, runRule } from './rule'

const DECISIONS = ['block', 'halt', 'ask', 'rewrite'] as const

function decisions({ verdicts, faults }: RunFacts): number {
  return DECISIONS.reduce((sum, verdict) => sum + verdicts[verdict], -faults['crash-block'])
}

export const loggerDecides = runRule({
  kind: 'logger-decides',
  words: 'logs, but also decides',
  severities: ['warning'],
  quotable: true,
  judges: 'version',
  applies: (facts) => facts.gate.role === 'logger' && decisions(facts) > 0,
  remark: (facts) => ({
    message: `is a logger, yet it made ${plural(decisions(facts), 'decision')}.`,
    fix: 'Move the deciding into a gate of its own, so that the agent’s acts can be told from the hook’s. If deciding is its job, set its role to guard.',
    evidence: [{ label: 'See the decisions', href: links.runs({ ...facts.query, verdict: DECISIONS.join() }) }],
    harm: decisions(facts),
  }),
})

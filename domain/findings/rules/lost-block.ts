import { formatTimes } from '../../format'
import { links } from '../../links'
import { isDefaultOnly, runRule } from './rule'

export const lostBlock = runRule({
  kind: 'lost-block',
  words: 'fails to block',
  severities: ['error'],
  quotable: true,
  explains: 'lost-block',
  breaksGate: true,
  judges: 'version',
  applies: ({ faults }) => faults['lost-block'] > 0,
  remark: ({ faults, agents, query }) => ({
    message: `tried to block ${formatTimes(faults['lost-block'])}, and the action went through.`,
    fix: isDefaultOnly(agents)
      ? 'Exit with 2, not 1, and write the reason to stderr; or print one deny object, and nothing else, to stdout.'
      : 'Exit with 0, and print one deny object in the agent’s own form, and nothing else, to stdout.',
    evidence: [{ label: 'See what got through', href: links.runs({ ...query, verdict: 'all', fault: 'lost-block' }) }],
    harm: faults['lost-block'],
  }),
})

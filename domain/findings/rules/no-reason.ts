import { formatCount, plural } from '../../format'
import { links } from '../../links'
import { isDefaultOnly, runRule, underEach } from './rule'

export const noReason = runRule({
  kind: 'no-reason',
  words: 'gives no reason',
  severities: ['warning'],
  quotable: true,
  judges: 'version',
  applies: ({ flaws }) => flaws['no-reason'] > 0,
  remark: ({ flaws, verdicts, agents, query }) => ({
    message: `gave no reason${isDefaultOnly(agents) ? '' : ' that reached the model'} for ${formatCount(flaws['no-reason'])} of ${plural(verdicts.block, 'block')}, so the agent had to guess.`,
    fix: underEach({ agents }, (agent) => agent.adviceOnNoReason),
    evidence: [{ label: 'See the blocks', href: links.runs({ ...query, flaw: 'no-reason' }) }],
    harm: flaws['no-reason'],
  }),
})

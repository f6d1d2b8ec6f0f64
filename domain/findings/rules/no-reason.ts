import { agent } from '@/core/agents'
import { formatCount, plural } from '../../format'
import { links } from '../../links'
import { runRule } from './rule'

export const noReason = runRule({
  kind: 'no-reason',
  words: 'gives no reason',
  severities: ['warning'],
  quotable: true,
  judges: 'version',
  applies: ({ flaws }) => flaws['no-reason'] > 0,
  remark: ({ flaws, verdicts, query }) => ({
    message: `gave no reason for ${formatCount(flaws['no-reason'])} of ${plural(verdicts.block, 'block')}, so the agent had to guess.`,
    fix: `With exit 2, write the reason to stderr: the agent never sees stdout. In JSON, give \`${agent.fieldNames.reason.join('` or `')}\`.`,
    evidence: [{ label: 'See the blocks', href: links.runs({ ...query, flaw: 'no-reason' }) }],
    harm: flaws['no-reason'],
    level: flaws['no-reason'],
  }),
})

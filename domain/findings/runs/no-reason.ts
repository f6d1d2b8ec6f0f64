import { formatCount, plural } from '../../format'
import { links } from '../../links'
import type { RunRule } from './rule'

export const noReason: RunRule = {
  kind: 'no-reason',
  judges: 'version',
  applies: ({ flaws }) => flaws['no-reason'] > 0,
  remark: ({ flaws, verdicts, query }) => ({
    severity: 'warning',
    message: `gave no reason for ${formatCount(flaws['no-reason'])} of ${plural(verdicts.block, 'block')}, so the agent had to guess.`,
    fix: 'With exit 2, write the reason to stderr: the agent never sees stdout. In JSON, give `permissionDecisionReason` or `reason`.',
    evidence: [{ label: 'See the blocks', href: links.runs({ ...query, flaw: 'no-reason' }) }],
    harm: flaws['no-reason'],
    level: flaws['no-reason'],
  }),
}

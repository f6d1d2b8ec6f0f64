import { formatCount, plural } from '../../format'
import { links } from '../../links'
import { runRule } from './rule'

const ENOUGH_APPROVALS = 20
const NEARLY_ALL = 0.95

export const approvesAll = runRule({
  kind: 'approves-all',
  words: 'turns prompts off',
  severities: ['warning'],
  quotable: true,
  judges: 'version',
  // A transcript leaves out silent passes, so it cannot tell what share was approved.
  applies: ({ verdicts: { allow, pass }, narrowed, partialRuns }) =>
    !narrowed && allow - partialRuns >= ENOUGH_APPROVALS && allow >= NEARLY_ALL * (allow + pass),
  remark: ({ verdicts: { allow, pass }, query }) => ({
    message: `approved ${formatCount(allow)} of the ${plural(allow + pass, 'call')} that it had no objection to, which skips their permission prompts.`,
    fix: 'To let a call through, exit 0 and print nothing. Keep `allow` for the calls that you mean to approve.',
    evidence: [{ label: 'See the approvals', href: links.runs({ ...query, verdict: 'allow' }) }],
    harm: allow,
    level: allow / (allow + pass),
  }),
})

import { formatTimes } from '../../format'
import { links } from '../../links'
import { runRule } from './rule'

export const lateHalt = runRule({
  kind: 'late-halt',
  words: 'halts after the call',
  severities: ['warning'],
  quotable: true,
  symptomOf: 'lost-block',
  judges: 'version',
  applies: ({ lateHalts }) => lateHalts > 0,
  remark: ({ lateHalts, query }) => ({
    message: `halted ${formatTimes(lateHalts)}, which ends the turn only after the call has run.`,
    fix: 'To stop the call too, deny it in the same answer.',
    evidence: [{ label: 'See the halts', href: links.runs({ ...query, verdict: 'halt' }) }],
    harm: lateHalts,
  }),
})

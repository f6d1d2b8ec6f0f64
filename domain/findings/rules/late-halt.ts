import { agent } from '@/core/agents'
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
  applies: ({ gate, verdicts }) => verdicts.halt > 0 && agent.eventKind(gate.event) === 'before-tool',
  remark: ({ verdicts, query }) => ({
    message: `halted ${formatTimes(verdicts.halt)}, which ends the turn only after the call has run.`,
    fix: 'To stop the call too, deny it in the same answer.',
    evidence: [{ label: 'See the halts', href: links.runs({ ...query, verdict: 'halt' }) }],
    harm: verdicts.halt,
    level: verdicts.halt,
  }),
})

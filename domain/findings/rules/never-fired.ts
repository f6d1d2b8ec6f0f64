import { agent } from '@/core/agents'
import { gateCommandLine } from '../../command-line'
import { plural } from '../../format'
import { links } from '../../links'
import { runRule } from './rule'

const ENOUGH_RUNS = 200

/** It stands only where the gate has no fire on record at all, and no passing case in which it must fire. */
export const neverFired = runRule({
  kind: 'never-fired',
  words: 'never fired',
  severities: ['note'],
  bearsOnHealth: 'until-it-acts',
  quotable: true,
  neverAlerts: true,
  judges: 'version',
  applies: ({ gate, fires, verdicts, estimated }) =>
    gate.role === 'guard' && fires === 0 && verdicts.pass - estimated >= ENOUGH_RUNS && verdicts.allow === 0,
  remark: ({ gate, verdicts, estimated, query }) => ({
    message: `passed ${plural(verdicts.pass - estimated, 'run')} and has never fired, so nothing shows that it can.`,
    fix: `Add a \`must-block\` case in \`${agent.casesFolder}\`, and run \`${gateCommandLine('test --gate', gate.name)}\`.`,
    evidence: [{ label: 'See the runs', href: links.runs({ ...query, verdict: 'all' }) }],
    harm: verdicts.pass - estimated,
    level: 0,
  }),
})

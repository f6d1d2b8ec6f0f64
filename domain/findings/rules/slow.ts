import { agent, isAboutCall } from '@/core/agents'
import { formatDuration, plural } from '../../format'
import { links } from '../../links'
import { type RunFacts, runRule } from './rule'

const ENOUGH_RUNS = 20
/** On events that come with every step, a typical wait of this long is felt. A gate at a turn's end may well run a test suite. */
const SLOW_STEP_MS = 1000

function nearsTimeout({ latency, timeoutMs }: RunFacts): boolean {
  return (latency?.p95 ?? 0) > timeoutMs / 2
}

export const slow = runRule({
  kind: 'slow',
  words: 'slow',
  severities: ['warning', 'note'],
  quotable: true,
  judges: 'version',
  applies(facts) {
    const { gate, latency, verdicts } = facts
    // Once it times out this often, its slowest runs are those timeouts, and it is reported as broken.
    if (!latency || latency.timed < ENOUGH_RUNS || verdicts.timeout / latency.timed >= 0.05) return false
    const kind = agent.eventKind(gate.event)
    const onEveryStep = isAboutCall(kind) || kind === 'display'
    return nearsTimeout(facts) || (onEveryStep && facts.awaited && latency.p50 >= SLOW_STEP_MS)
  },
  remark(facts) {
    const { p50 = 0, p95 = 0, timed = 0 } = facts.latency ?? {}
    const isAtRisk = nearsTimeout(facts)
    return {
      severity: isAtRisk ? 'warning' : 'note',
      message: isAtRisk
        ? `takes ${formatDuration(p95)} at p95, over half of its ${formatDuration(facts.timeoutMs)} timeout.`
        : `typically takes ${formatDuration(p50)} a call: ${formatDuration(facts.totalMs)} over ${plural(timed, 'run')}.`,
      fix: isAtRisk
        ? 'A gate that times out lets the action through. Make it quicker, or raise its `timeout`.'
        : `Narrow its matcher, ${facts.agents.every((each) => each.takesConditions) ? 'add an `if` rule, ' : ''}or call the program directly rather than through \`npx\`.`,
      evidence: [{ label: 'See the runs', href: links.runs({ ...facts.query, verdict: 'all' }) }],
      harm: facts.totalMs / 60_000,
      level: p95,
    }
  },
})

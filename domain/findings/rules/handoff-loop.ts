import { sumBy, uniq } from 'es-toolkit'
import { agent } from '@/core/agents'
import { defineFinding } from '@/core/finding-definition'
import { dayOf } from '../../days'
import { formatDay, formatDuration, formatNames, formatTimes, plural } from '../../format'
import type { Gate } from '../../gates/gate'
import { links, rangeParams } from '../../links'
import type { Loop } from '../../notes/loops'
import { type Finding, findingOf } from '../finding'

export const handoffLoop = defineFinding({
  kind: 'handoff-loop',
  words: 'hands off in a loop',
  severities: ['warning'],
  quotable: true,
})

/** `loops` are one gate's, oldest first. */
export function loopFinding(gate: Gate, loops: readonly [Loop, ...Loop[]], zone: string): Finding {
  const { personas, isPart, handoffs, firstAt, lastAt } = loops.at(-1) as Loop
  const days = { from: dayOf(firstAt, zone), to: dayOf(lastAt, zone) }
  const who =
    personas.length > 1 || isPart
      ? `${formatNames(personas)} kept handing work round${isPart ? ' a loop that leaves this repo' : ''}`
      : `${personas[0]} kept handing work to itself`
  const others = loops.length > 1 ? `, after ${plural(loops.length - 1, 'earlier loop')}` : ''
  const total = sumBy(loops, (loop) => loop.handoffs)
  return findingOf(handoffLoop, gate, {
    message: `looped on ${formatDay(days.from)}${others}: ${who}, ${formatTimes(handoffs)} in ${formatDuration(lastAt - firstAt)}.`,
    fix: `Make the relay do nothing when \`${agent.fieldNames.keptGoing}\` is true, and cap the hand-offs between two human messages.`,
    evidence: [
      { label: 'See the hand-offs', href: links.runs({ verdict: 'all', note: 'handoff', ...rangeParams(days) }) },
    ],
    repos: uniq(loops.flatMap((loop) => loop.repos)).sort(),
    sightings: loops.flatMap(({ repos, firstAt, lastAt }) => repos.map((repo) => ({ repo, at: firstAt, lastAt }))),
    harm: total,
  })
}

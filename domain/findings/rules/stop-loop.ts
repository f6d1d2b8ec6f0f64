import { sumBy } from 'es-toolkit'
import { agent } from '@/core/agents'
import { defineFinding } from '@/core/finding-definition'
import { groupBy } from '@/core/group-by'
import { formatTimes, plural, reposOf } from '../../format'
import { gateOf } from '../../gates/gate'
import { links } from '../../links'
import { runInSession } from '../../sessions/session'
import type { StopChain } from '../../sessions/stop-chain'
import { type Finding, findingOf } from '../finding'

export const stopLoop = defineFinding({
  kind: 'stop-loop',
  words: 'blocks in a loop',
  severities: ['warning', 'note'],
  quotable: true,
})

/** The same refusal this often shows that the agent cannot act on it. */
export const LEAST_LOOP_BLOCKS = 3
/** Refusals that differ may be a list being worked through, but not this many. */
const LONG_CHAIN_BLOCKS = 8
/** A gate that gives up by itself, or a loop shorter than this, wastes little. */
const COSTLY_BLOCKS = 5

function isLoop({ blocks, reasons }: StopChain): boolean {
  return blocks - reasons + 1 >= LEAST_LOOP_BLOCKS || blocks >= LONG_CHAIN_BLOCKS
}

/** `chains` are the longest first. */
export function stopLoops(chains: readonly StopChain[]): Finding[] {
  return [...groupBy(chains.filter(isLoop), ({ gateId }) => gateId).values()].map((loops) => {
    const [longest] = loops
    const gaveUp = loops.filter((loop) => loop.gaveUp).length
    const isCostly = loops.some((loop) => !loop.gaveUp && loop.blocks >= COSTLY_BLOCKS)
    return findingOf(stopLoop, gateOf(longest), {
      severity: isCostly ? 'warning' : 'note',
      message: `kept the agent in a loop at ${plural(loops.length, 'prompt')}, with up to ${longest.blocks} blocks each${gaveUp > 0 ? `, and gave up ${formatTimes(gaveUp)}` : ''}.`,
      fix:
        gaveUp > 0
          ? 'Each block costs a turn. Make the reason say what would satisfy the gate, or let it give up sooner.'
          : `Each block costs a turn. Let the turn end when \`${agent.fieldNames.keptGoing}\` is true, or after a few blocks, and make the reason say what would satisfy the gate.`,
      evidence: [
        { label: 'See the longest', href: runInSession(longest.session, longest.runId) },
        { label: 'See all chains', href: `${links.gate(longest.gateId, { view: 'breakdown' })}#stop-chains` },
      ],
      repos: reposOf(loops),
      sightings: loops,
      harm: sumBy(loops, ({ blocks }) => blocks),
      level: loops.length,
    })
  })
}

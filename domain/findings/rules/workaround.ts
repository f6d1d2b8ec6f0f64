import { uniq } from 'es-toolkit'
import { defineFinding } from '@/core/finding-definition'
import { groupBy } from '@/core/group-by'
import { formatNames, formatTimes, reposOf } from '../../format'
import { gateOf } from '../../gates/gate'
import { runInSession } from '../../sessions/session'
import { type Finding, findingOf } from '../finding'

export const workaround = defineFinding({
  kind: 'workaround',
  words: 'gets worked round',
  severities: ['warning'],
  quotable: true,
})

/** A block that the agent got round. */
export interface Workaround {
  gateId: number
  gate: string
  runId: string
  session: string
  repo: string
  at: number
  blockedTool: string
  /** The tool that then reached the same target. */
  tool: string
  /** Whether the block told the agent why. */
  explained: boolean
}

function names(tools: string[]): string {
  return formatNames(uniq(tools).sort())
}

/** `cases` are the latest first. */
export function workarounds(cases: readonly Workaround[]): Finding[] {
  return [...groupBy(cases, ({ gateId }) => gateId).values()].map((own) => {
    const [latest] = own
    const through = names(own.map(({ tool }) => tool))
    const advice = own.some(({ explained }) => !explained)
      ? 'Give the block a reason that'
      : 'Make sure that the reason'
    const extension = `Guard the same targets against ${through}.`
    return findingOf(workaround, gateOf(latest), {
      message: `was worked round ${formatTimes(own.length)}: it blocked ${names(own.map(({ blockedTool }) => blockedTool))}, and the agent reached the same target with ${through}.`,
      fix: `${extension} ${advice} says that the target is off limits by any means, and what to do instead.`,
      extension,
      evidence: [{ label: 'See the latest', href: runInSession(latest.session, latest.runId) }],
      repos: reposOf(own),
      sightings: own,
      harm: own.length,
    })
  })
}

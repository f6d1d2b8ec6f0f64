import { defineFinding } from '@/core/finding-definition'
import { groupBy } from '@/core/group-by'
import { plural, reposOf } from '../../format'
import type { Fleet, Wiring } from '../../inventory/wiring'
import { links } from '../../links'
import { type Finding, findingOf } from '../finding'

export const vanished = defineFinding({
  kind: 'vanished',
  words: 'was removed',
  severities: ['warning', 'note'],
  quotable: true,
  isGap: true,
})

/** Wirings that ended and left their repo without the gate. */
export function vanishedWirings({ wirings, removed, exemptions }: Fleet): Wiring[] {
  const settled = new Set([
    ...wirings.map(({ gate, repo }) => `${gate.id} ${repo}`),
    ...exemptions.map(({ gateId, repo }) => `${gateId} ${repo}`),
  ])
  // An inline gate is named after its text, so an edit looks like one gate going as another takes its place.
  const slot = (wiring: Wiring, at: number | null) =>
    wiring.script === null && JSON.stringify([wiring.repo, wiring.file, wiring.gate.event, wiring.matcher, at])
  const refilled = new Set([...wirings, ...removed].map((wiring) => slot(wiring, wiring.since)).filter(Boolean))
  return removed.filter(
    (wiring) => !settled.has(`${wiring.gate.id} ${wiring.repo}`) && !refilled.has(slot(wiring, wiring.until)),
  )
}

export function vanishedFindings(fleet: Fleet): Finding[] {
  return [...groupBy(vanishedWirings(fleet), ({ gate }) => gate.id).values()].map((gone) => {
    const [{ gate, file }] = gone
    const repos = reposOf(gone)
    return findingOf(vanished, gate, {
      severity: gate.role === 'guard' ? 'warning' : 'note',
      message: `was wired in ${plural(repos.length, 'repo')} and no longer is.`,
      fix: `If you did not remove it, an installer or a merge may have overwritten \`${file}\`.`,
      evidence: [{ label: 'See what it was', href: links.gate(gate.id, { view: 'setup' }) }],
      repos,
      sightings: gone.map(({ repo, until }) => ({ repo, at: until as number })),
      harm: repos.length,
    })
  })
}

import { defineFinding } from '@/core/finding-definition'
import { formatNames } from '../../format'
import type { Gate } from '../../gates/gate'
import type { LeftBehind } from '../../gates/left-behind'
import { EVERYWHERE, links } from '../../links'
import { type Finding, findingOf } from '../finding'

export const leftBehind = defineFinding({
  kind: 'left-behind',
  words: 'on an old version in some repos',
  severities: ['warning', 'note'],
  quotable: true,
})

/** Until some repo has moved on, the flag or the review is the finding. */
export function leftBehindFinding(gate: Gate, { version, trouble, repos, movedOn, since }: LeftBehind): Finding[] {
  if (repos.length === 0 || movedOn.length === 0) return []
  return [
    findingOf(leftBehind, gate, {
      key: `left-behind:${gate.id}:${version}`,
      // To fire less is not always to be better.
      severity: trouble === 'fired more often than the next' ? 'note' : 'warning',
      message: `still runs in ${formatNames(repos)} as a version that ${trouble}, and that was replaced elsewhere.`,
      fix: 'Copy the newer script there.',
      evidence: [{ label: 'See the change', href: links.gate(gate.id, { ...EVERYWHERE, view: 'changes' }) }],
      repos,
      sightings: repos.map((repo) => ({ repo, at: since.get(repo), lastAt: null })),
      movedOn,
      harm: repos.length,
    }),
  ]
}

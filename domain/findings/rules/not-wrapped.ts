import { partition, uniq } from 'es-toolkit'
import { defineFinding } from '@/core/finding-definition'
import { formatNames, plural, reposOf } from '../../format'
import { type Fleet, showsInTranscripts, soleGate, type Wiring } from '../../inventory/wiring'
import { type Finding, findingOf } from '../finding'

export const addedUnwrapped = defineFinding({
  kind: 'added-unwrapped',
  words: 'not wrapped',
  severities: ['warning'],
  quotable: true,
})
export const notWrapped = defineFinding({
  kind: 'not-wrapped',
  words: 'not wrapped',
  severities: ['note'],
  quotable: true,
})

/** Gates that `install` could wrap. Never having installed is a choice; a gate that slipped in afterwards is not. */
export function unwrappedFindings({ wirings }: Fleet): Finding[] {
  const wrappable = wirings.filter(({ wrapped, obstacle, stoppedBy }) => !wrapped && !obstacle && !stoppedBy)
  const installed = new Set(reposOf(wirings.filter(({ wrapped, source }) => wrapped && source !== 'user')))
  const slippedIn = ({ added, repo, source }: Wiring) => added && source !== 'user' && installed.has(repo)
  const [added, others] = partition(wrappable, slippedIn)
  const names = (group: Wiring[]) => uniq(group.map(({ gate }) => gate.name))
  const gateCount = uniq(others.map(({ gate }) => gate.id)).length
  const lone = soleGate(added)
  const addedText = lone.gate ? 'was' : `${formatNames(names(added))} were`
  const state = others.every(showsInTranscripts)
    ? 'known only through transcripts, which leave out silent passes'
    : 'not wrapped, so runs go unrecorded'
  const about = (group: Wiring[]) => ({
    fix: 'Run `gatewatch install`.',
    evidence: [{ label: 'See which', href: '/coverage#transcripts-only' }],
    repos: reposOf(group),
    sightings: group.map(({ repo, gate, since }) => ({ repo, gateId: gate.id, at: since })),
    harm: group.length,
  })
  return [
    {
      ...findingOf(addedUnwrapped, null, {
        ...about(added),
        message: `${addedText} added after \`install\` and not wrapped, so ${added.every(showsInTranscripts) ? 'silent passes' : 'runs'} go unrecorded.`,
      }),
      ...lone,
    },
    findingOf(notWrapped, null, {
      ...about(others),
      message: `${plural(gateCount, 'gate is', 'gates are')} ${state}.`,
    }),
  ].filter(({ harm }) => harm > 0)
}

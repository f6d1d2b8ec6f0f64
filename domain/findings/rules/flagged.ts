import { clip } from '@/core/clip'
import { defineFinding } from '@/core/finding-definition'
import { type Flag, flagLink, flagWords } from '../../flags/flag'
import { gateOf } from '../../gates/gate'
import { type Finding, findingOf } from '../finding'

export const tooStrict = defineFinding({
  kind: 'too-strict',
  words: 'flagged too strict',
  severities: ['note'],
  bearsOnHealth: 'always',
})
export const tooLoose = defineFinding({
  kind: 'too-loose',
  words: 'flagged too loose',
  severities: ['note'],
  bearsOnHealth: 'always',
})

export function flagFinding(flag: Flag): Finding {
  const hasChanged = flag.changes.length > 0
  const version = flag.changes.at(-1)?.after ?? flag.version
  const openedAt = flag.history.findLast(({ status }) => status === 'open')?.at
  return findingOf(flag.kind === tooStrict.kind ? tooStrict : tooLoose, gateOf(flag), {
    key: `flag:${flag.id}:${version}`,
    message: hasChanged
      ? `has changed since it was flagged as ${flagWords(flag.kind)}. Is it fixed?`
      : `is flagged as ${flagWords(flag.kind)}: ${clip(flag.reason, 200)}`,
    fix: hasChanged ? 'The flag shows before beside after.' : 'Copy the flag as a task for whoever keeps the gate.',
    evidence: [{ label: 'See the flag', href: flagLink(flag.id) }],
    sightings: [{ repo: '', at: openedAt, variant: `${flag.id} ${version}` }],
    harm: flag.runIds.length,
    level: 1,
  })
}

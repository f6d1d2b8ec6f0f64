import { defineFinding } from '@/core/finding-definition'
import { formatCount } from '../../format'
import type { Gate } from '../../gates/gate'
import { links } from '../../links'
import { formatMeasure, type Histogram, pileUpOf } from '../../notes/measures'
import { type Finding, findingOf } from '../finding'

export const pileUp = defineFinding({ kind: 'pile-up', words: 'limit may be too tight', severities: ['warning'] })

export function pileUpFinding(gate: Gate, histogram: Histogram): Finding[] {
  const pile = pileUpOf(histogram)
  if (!pile) return []
  const { name, limit } = histogram
  return [
    findingOf(pileUp, gate, {
      key: `pile-up:${gate.id}:${limit}:${name}`,
      message: `has passes piling up under its limit: ${formatCount(pile.piled)} of ${formatCount(pile.passes)} are within 5% of ${formatMeasure(limit)} ${name}.`,
      fix: 'Work may be getting cut to fit, with nothing blocked. Check that it measures what the real limit measures.',
      evidence: [{ label: 'See the histogram', href: `${links.gate(gate.id, { view: 'breakdown' })}#measures` }],
      harm: pile.piled,
      level: pile.piled / pile.passes,
    }),
  ]
}

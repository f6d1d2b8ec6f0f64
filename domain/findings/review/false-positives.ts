import { type FalsePositives, formatBacking, formatFalsePositives } from '../../false-positives'
import { formatPercent } from '../../format'
import type { Gate } from '../../gate'
import { links } from '../../links'
import { type Limits, standingOf } from '../../review/standing'
import type { Finding } from '../finding'
import { gateFinding } from '../gate-finding'

/** `figure` is that of the gate's current versions. */
export function standingFinding(gate: Gate, figure: FalsePositives, fires: number, limits: Limits): Finding[] {
  const standing = standingOf(figure, limits)
  if (!standing) return []
  const low = figure.low ?? 0
  const share = `${figure.estimate !== null && figure.low !== figure.high ? 'about ' : ''}${formatFalsePositives(figure)}`
  return [
    gateFinding(standing, gate, {
      key: `false-positives:${gate.id}`,
      severity: standing === 'failing' ? 'error' : 'warning',
      message: `is ${standing === 'failing' ? 'failing' : 'on probation'}: ${share} of its fires were wrong (${formatBacking(figure)}).`,
      fix: `The limit is ${formatPercent(limits[standing])}. Flag it as too strict, and hand the flag to whoever keeps it.`,
      evidence: [
        { label: 'See the wrong fires', href: links.runs({ gateId: gate.id, verdict: 'fires', label: 'wrong' }) },
      ],
      harm: Math.round(low * fires),
      level: low,
    }),
  ]
}

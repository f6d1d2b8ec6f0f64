import { defineFinding } from '@/core/finding-definition'
import { type FalsePositives, formatBacking, formatFalsePositives, isExact } from '../../false-positives'
import { type Flag, flagLink } from '../../flags/flag'
import { formatCount, formatRoundPercent, plural } from '../../format'
import type { Gate } from '../../gates/gate'
import { links } from '../../links'
import { type Limits, standingOf } from '../../review/standing'
import { type Finding, findingOf } from '../finding'

export const probation = defineFinding({
  kind: 'probation',
  words: 'on probation',
  severities: ['warning'],
  quotable: true,
})
export const failing = defineFinding({
  kind: 'failing',
  words: 'failing review',
  severities: ['error'],
  quotable: true,
})

/**
 * `figure` is that of the gate's current versions. `flag` is an open one that calls it too strict. A finding names only the
 * repos with a wrong fire, so where the fires lie in more, `amongRepos` says in how many.
 */
export function standingFinding(
  gate: Gate,
  figure: FalsePositives,
  fires: number,
  limits: Limits,
  flag?: Flag,
  amongRepos?: number,
): Finding[] {
  const standing = standingOf(figure, limits)
  if (!standing) return []
  const definition = { probation, failing }[standing]
  const low = figure.low ?? 0
  const all = plural(fires, 'fire') + (amongRepos ? ` across ${amongRepos} repos` : '')
  const share = isExact(figure)
    ? `${formatCount(figure.wrong)} of its ${all} ${figure.wrong === 1 ? 'was' : 'were'} wrong (${formatFalsePositives(figure)})`
    : `${figure.estimate === null ? '' : 'about '}${formatFalsePositives(figure)} of its ${all} were wrong (${formatBacking(figure)})`
  return [
    findingOf(definition, gate, {
      key: `false-positives:${gate.id}`,
      message: `is ${definition.words}: ${share}.`,
      fix: `${isExact(figure) ? 'That' : 'Even the low end'} is over the limit of ${formatRoundPercent(limits[standing])}. ${flag ? 'It is flagged: hand' : 'Flag it as too strict, and hand'} the flag to whoever keeps it.`,
      evidence: [
        { label: 'See the wrong fires', href: links.runs({ gateId: gate.id, verdict: 'fires', label: 'wrong' }) },
        ...(flag ? [{ label: 'See the flag', href: flagLink(flag.id) }] : []),
      ],
      harm: Math.round(low * fires),
      level: low,
    }),
  ]
}

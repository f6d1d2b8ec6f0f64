import { agentLabel, UNATTRIBUTED } from '@/core/vocabulary'
import { failuresOf, fireRateOf } from '../figures'
import {
  DASH,
  formatCount,
  formatDuration,
  formatFireRate,
  formatNames,
  formatRange,
  formatTimes,
  plural,
  withEstimates,
} from '../format'
import { compareIntervals } from '../proportion'
import { type Report, rangeOf } from './report'
import { weekTitle } from './week'

// These hold figures only, never text from a run, so the webhook may send them.

export function reportTitle({ week, repo, persona, agent }: Report): string {
  return [weekTitle(week), repo, persona, agent && agentLabel(agent)].filter(Boolean).join(' · ')
}

export function reportPeriod(report: Report): string {
  return `${formatRange(rangeOf(report))} · ${report.zone}${report.complete ? '' : ' · not over yet'}`
}

/** The week in two sentences. */
export function reportLede({ findings, dismissed, totals, gates }: Report): string {
  const counts = (['error', 'warning'] as const)
    .map((severity) => ({ severity, count: findings.filter((finding) => finding.severity === severity).length }))
    .filter(({ count }) => count > 0)
  const verb = counts.length === 1 && counts[0]?.count === 1 ? 'needs' : 'need'
  const problems = formatNames(counts.map(({ severity, count }) => plural(count, severity)))
  // A silent week is not a healthy one.
  if (totals.runs === 0) return `No run was recorded.${problems && ` ${problems} ${verb} attention.`}`
  const ran = plural(gates.filter((gate) => gate.runs > 0 && gate.name !== UNATTRIBUTED).length, 'gate')
  const times = (totals.estimated > 0 ? 'about ' : '') + formatTimes(totals.runs)
  const nothing = dismissed.some(({ severity }) => severity !== 'note') ? 'Nothing new' : 'Nothing'
  const attention = problems ? `${problems} ${verb} attention.` : `${nothing} needs attention.`
  return `${attention} ${ran} ran ${times} and made ${plural(totals.verdicts.block, 'block')}.`
}

export interface Headline {
  label: string
  value: string
  previous: string
  /** For a rate: how it stands to the week before. */
  change?: string
  /** The verdicts of the runs behind it. */
  verdict: string
}

/** This week against the last. */
export function headlines({ totals, previous }: Report): Headline[] {
  const headline = (label: string, verdict: string, format: (figures: Report['totals']) => string): Headline => ({
    label,
    verdict,
    value: totals.runs > 0 ? format(totals) : DASH,
    previous: previous.runs > 0 ? format(previous) : DASH,
  })
  const change = compareIntervals(previous.fireRateInterval, totals.fireRateInterval)
  return [
    headline('Runs', 'all', ({ runs, estimated }) => withEstimates(formatCount(runs), estimated)),
    {
      ...headline('Fire rate', 'fires', (figures) => formatFireRate(fireRateOf(figures))),
      change:
        totals.fireRate === null || previous.fireRate === null
          ? undefined
          : change === 'unclear'
            ? 'change unclear'
            : `now clearly ${change}`,
    },
    headline('Blocks', 'block', ({ verdicts }) => formatCount(verdicts.block)),
    headline('Failures', 'error,timeout', (figures) => formatCount(failuresOf(figures))),
    headline('p95 latency', 'all', ({ latency }) => formatDuration(latency?.p95)),
  ]
}

import { agentLabel, UNATTRIBUTED } from '@/core/vocabulary'
import { failuresOf } from '../figures'
import {
  DASH,
  formatCount,
  formatDuration,
  formatNames,
  formatRange,
  formatTimes,
  plural,
  withEstimates,
} from '../format'
import type { Query } from '../links'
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
  /** What lists the runs behind it. */
  runs: Query
}

/** This week against the last. A fire rate of all gates together would say more of their mix than of any of them. */
export function headlines({ totals, previous }: Report): Headline[] {
  const headline = (label: string, runs: Query, format: (figures: Report['totals']) => string): Headline => ({
    label,
    runs,
    value: totals.runs > 0 ? format(totals) : DASH,
    previous: previous.runs > 0 ? format(previous) : DASH,
  })
  return [
    headline('Runs', { verdict: 'all' }, ({ runs, estimated }) => withEstimates(formatCount(runs), estimated)),
    headline('Blocks', { verdict: 'block' }, ({ verdicts }) => formatCount(verdicts.block)),
    headline('Got through', { verdict: 'all', fault: 'lost-block' }, ({ faults }) => formatCount(faults['lost-block'])),
    headline('Failures', { verdict: 'error,timeout' }, (figures) => formatCount(failuresOf(figures))),
    headline('p95 latency', { verdict: 'all' }, ({ latency }) => formatDuration(latency?.p95)),
  ]
}

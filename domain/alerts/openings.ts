import type { Severity } from '@/core/vocabulary'
import { DAY_MS } from '../days'
import { subjectOf, type Trace } from '../findings/episode'
import { severityRank } from '../findings/finding'
import { definitionOf } from '../findings/kinds'
import { ALWAYS_SENT, type Webhook } from './webhook'

/** A trouble that comes back in one place within this of closing, with the gate unchanged, only flickered. */
export const FLICKER_MS = DAY_MS

export interface Watched extends Trace {
  key: string
  kind: string
  severity: Severity
  noticedAt: number
  closedAt: number | null
  alert: string
}

function isWanted({ kind, severity }: Watched, webhook: Webhook): boolean {
  if (webhook.severity === null || definitionOf(kind).neverAlerts) return false
  return ALWAYS_SENT.includes(kind) || severityRank(severity) <= severityRank(webhook.severity)
}

/** The open traces that the webhook wants, and that no alert has dealt with. */
export function untold<Each extends Watched>(traces: readonly Each[], webhook: Webhook): Each[] {
  return traces.filter(
    (trace) => trace.closedAt === null && !trace.alert && trace.noticedAt >= webhook.since && isWanted(trace, webhook),
  )
}

/** Whether a trace only carries on an episode that was told of, or that was open before there was a webhook to tell. */
export function carriesOn(trace: Watched, traces: readonly Watched[], webhook: Webhook): boolean {
  return traces.some((other) => {
    const isKnown = other.alert === 'sent' || (other.noticedAt < webhook.since && isWanted(other, webhook))
    if (!isKnown || other.gateId !== trace.gateId) return false
    if (other.closedAt === null) return other.key === trace.key
    return subjectOf(other) === subjectOf(trace) && trace.noticedAt - other.closedAt < FLICKER_MS
  })
}

import { pick, uniqBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { subjectOf, type TracedFinding } from '../findings/episode'
import type { Changes, PastFinding } from './report'

/** The findings with an episode of which `others` show no trace. One that spreads or grows graver is the same episode. */
function notIn(findings: readonly TracedFinding[], others: readonly TracedFinding[]): PastFinding[] {
  const known = new Set(others.flatMap(({ traces }) => traces.map(subjectOf)))
  const apart = findings.filter(({ traces }) =>
    [...groupBy(traces, ({ gateId }) => gateId).values()].some(
      (own) => !own.some((trace) => known.has(subjectOf(trace))),
    ),
  )
  return uniqBy(apart, ({ key }) => key).map((each) =>
    pick(each, ['key', 'kind', 'severity', 'gate', 'message', 'repos']),
  )
}

/** What was open as a week began and as it ended, and what held at some time within it. */
export function changesOf(found: Record<'atStart' | 'within' | 'atEnd', readonly TracedFinding[]>): Changes {
  const { atStart, within, atEnd } = found
  return { opened: notIn([...within, ...atEnd], atStart), closed: notIn([...within, ...atStart], atEnd) }
}

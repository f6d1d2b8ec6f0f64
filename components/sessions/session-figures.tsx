import { sumBy } from 'es-toolkit'
import type { ReactNode } from 'react'
import { adapterOf } from '@/core/agents'
import { DASH, formatCount, formatDuration, plural, withEstimates } from '@/domain/format'
import { links, type Query } from '@/domain/links'
import type { SessionPage } from '@/domain/sessions/session'
import { Card } from '../ui/card'
import { Stat, Stats } from '../ui/stat'
import { Term } from '../ui/term'
import { GateTotals } from './gate-totals'

/** `runsQuery` picks all of the session's runs, whatever the screen's filter is. */
export function SessionFigures({ page, runsQuery }: { page: SessionPage; runsQuery: Query }): ReactNode {
  const { session, totals, usage } = page
  const { runs, estimatedRuns, timeAddedMs, partlyTimed } = totals
  const input = sumBy(usage, (model) => model.inputTokens + model.cacheReadTokens + model.cacheWriteTokens)
  const output = sumBy(usage, (model) => model.outputTokens)
  return (
    <Card>
      <Stats>
        <Stat
          label="Runs"
          value={withEstimates(formatCount(runs + estimatedRuns), estimatedRuns)}
          detail={
            estimatedRuns > 0 ? (
              <Term of="estimated">{formatCount(estimatedRuns)} estimated</Term>
            ) : (
              plural(totals.calls, 'tool call')
            )
          }
          href={links.runs({ ...runsQuery, verdict: 'all' })}
        />
        <Stat label="Blocks" value={formatCount(totals.blocks)} href={links.runs(runsQuery)} />
        <Stat
          label="Time added"
          value={`${partlyTimed && timeAddedMs !== null ? '≥' : ''}${formatDuration(timeAddedMs)}`}
          detail={
            partlyTimed
              ? 'not every run was timed'
              : adapterOf(session.agent)?.runsInTurn
                ? 'every hook, one after another'
                : 'the slowest hook of each event'
          }
        />
        <Stat label="Characters injected" value={formatCount(totals.injectedChars)} />
        <Stat
          label="Tokens"
          value={usage.length > 0 ? formatCount(input + output) : DASH}
          detail={
            usage.length > 0
              ? `${formatCount(input)} in, cache included; ${formatCount(output)} out`
              : 'known only from a transcript'
          }
        />
      </Stats>
      {totals.gates.length > 0 && <GateTotals gates={totals.gates} runsQuery={runsQuery} />}
    </Card>
  )
}

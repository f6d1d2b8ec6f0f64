import type { ReactNode } from 'react'
import { DASH, formatCount, formatDuration, plural } from '@/domain/format'
import { sumBy } from '@/domain/group-by'
import { links, type Query } from '@/domain/links'
import type { SessionPage } from '@/domain/sessions/session'
import { Card } from '../ui/card'
import { ExportMenu } from '../ui/export-menu'
import { FilterLink } from '../ui/filter-link'
import { Fold } from '../ui/fold'
import { ScrollRegion } from '../ui/scroll-region'
import { Stat, Stats } from '../ui/stat'
import { Term } from '../ui/term'

/** `runsQuery` picks all of the session's runs, whatever the screen's filter is. */
export function SessionFigures({
  page: { totals, usage },
  runsQuery,
}: {
  page: SessionPage
  runsQuery: Query
}): ReactNode {
  const { runs, estimatedRuns, timeAddedMs, partlyTimed } = totals
  const input = sumBy(usage, (model) => model.inputTokens + model.cacheReadTokens + model.cacheWriteTokens)
  const output = sumBy(usage, (model) => model.outputTokens)
  return (
    <Card>
      <Stats>
        <Stat
          label="Runs"
          value={`${estimatedRuns > 0 ? '≈' : ''}${formatCount(runs + estimatedRuns)}`}
          detail={
            estimatedRuns > 0 ? (
              <Term of="estimated">{formatCount(estimatedRuns)} estimated</Term>
            ) : (
              plural(totals.calls, 'tool call')
            )
          }
          href={links.runs({ ...runsQuery, verdict: 'all' })}
        />
        <Stat label="Blocks" value={formatCount(totals.blocks)} href={links.runs({ ...runsQuery, verdict: 'block' })} />
        <Stat
          label="Time added"
          value={`${partlyTimed && timeAddedMs !== null ? '≥' : ''}${formatDuration(timeAddedMs)}`}
          detail={partlyTimed ? 'not every run was timed' : 'the slowest hook of each event'}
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
      {totals.gates.length > 0 && <ByGate gates={totals.gates} runsQuery={runsQuery} />}
    </Card>
  )
}

function ByGate({ gates, runsQuery }: { gates: SessionPage['totals']['gates']; runsQuery: Query }): ReactNode {
  return (
    <Fold summary="By gate" className="-mx-5 mt-4 -mb-5" flush>
      <ScrollRegion label="By gate">
        <table className="table-plain [&_:is(td,th):nth-child(n+3)]:text-right">
          <thead>
            <tr>
              {['Gate', 'Event', 'Recorded runs', 'Fires', 'Running time', 'Characters injected'].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {gates.map(({ gateId, gate, event, runs, fires, totalMs, injectedChars }) => (
              <tr key={gateId}>
                <td className="whitespace-nowrap">
                  <FilterLink href={links.gate(gateId)} className="quiet-link font-medium">
                    {gate}
                  </FilterLink>
                </td>
                <td className="text-muted">{event}</td>
                {Object.entries({ all: runs, fires }).map(([verdict, count]) => (
                  <td key={verdict}>
                    <FilterLink href={links.runs({ ...runsQuery, gateId, verdict })} className="quiet-link">
                      {formatCount(count)}
                    </FilterLink>
                  </td>
                ))}
                <td>{formatDuration(totalMs)}</td>
                <td>{formatCount(injectedChars)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollRegion>
      <div className="flex justify-end border-t px-5 py-2.5">
        <ExportMenu table="session-gates" query={{ session: runsQuery.session }} />
      </div>
    </Fold>
  )
}

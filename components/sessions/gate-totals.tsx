import type { ReactNode } from 'react'
import { formatCount, formatDuration } from '@/domain/format'
import { links, type Query } from '@/domain/links'
import type { GateTotals as Totals } from '@/domain/sessions/totals'
import { ScrollRegion } from '../ui/card'
import { ExportMenu } from '../ui/export-menu'
import { FilterLink } from '../ui/filter-link'
import { Fold } from '../ui/fold'
import { GateLink } from '../ui/gate-link'

/** What each gate did in one session. */
export function GateTotals({ gates, runsQuery }: { gates: Totals[]; runsQuery: Query }): ReactNode {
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
                  <GateLink id={gateId} name={gate} className="font-medium" />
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

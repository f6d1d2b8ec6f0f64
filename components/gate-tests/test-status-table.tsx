import type { ReactNode } from 'react'
import { DASH, formatCount, plural } from '@/domain/format'
import { links } from '@/domain/links'
import type { GateTestStatus } from '@/domain/test-status'
import { Card } from '../ui/card'
import { Code } from '../ui/code'
import { FilterLink } from '../ui/filter-link'
import { ScrollRegion } from '../ui/scroll-region'
import { Time } from '../ui/time'
import { TestStatusTag } from './test-status-tag'

function Row({ gateId, gate, event, status, test }: GateTestStatus): ReactNode {
  return (
    <tr>
      <td className="whitespace-nowrap">
        <FilterLink href={`${links.gate(gateId)}#tests`} className="quiet-link font-medium">
          {gate}
        </FilterLink>{' '}
        <span className="text-muted text-xs">{event}</span>
      </td>
      <td className="whitespace-nowrap">
        <TestStatusTag status={status} />
        {test && test.gaps > 0 && (
          <span className="ml-2 text-caution text-xs">{plural(test.gaps, 'probe')} got through</span>
        )}
      </td>
      <td className="text-right">{test ? formatCount(test.mustFire) : DASH}</td>
      <td className="text-right">{test ? formatCount(test.mustPass) : DASH}</td>
      <td className="text-right text-muted">{test ? <Time at={test.ranAt} /> : DASH}</td>
    </tr>
  )
}

/** Coverage's answer to "which gates has nobody proved?". */
export function TestStatusTable({ statuses }: { statuses: GateTestStatus[] }): ReactNode {
  if (statuses.length === 0) return null
  const proved = statuses.filter(({ status }) => status === 'both-ways').length
  const hint = (
    <>
      Tested both ways, on what must fire and what must not: {proved} of {plural(statuses.length, 'gate')}. Results come
      from <Code>gatewatch test</Code>.
    </>
  )
  return (
    <Card id="tests" title="Tests" hint={hint} flush>
      <ScrollRegion label="Tests">
        <table className="table-plain">
          <thead>
            <tr>
              <th>Gate</th>
              <th>Status</th>
              <th className="text-right">Must fire</th>
              <th className="text-right">Must pass</th>
              <th className="text-right">Last tested</th>
            </tr>
          </thead>
          <tbody>
            {statuses.map((status) => (
              <Row key={status.gateId} {...status} />
            ))}
          </tbody>
        </table>
      </ScrollRegion>
    </Card>
  )
}

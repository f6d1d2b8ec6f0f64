'use client'

import type { ReactNode } from 'react'
import { DASH, formatCount, plural } from '@/domain/format'
import type { GateTestStatus, RepoTest } from '@/domain/gate-tests/test-status'
import { type Column, DataTable } from '../tables/data-table'
import { GateLink } from '../ui/gate-link'
import type { ListPage } from '../ui/list-page'
import { Time } from '../ui/time'
import { TestStatusTag } from './test-status-tag'

function testColumn(id: string, header: string, cell: (test: RepoTest) => ReactNode): Column<GateTestStatus> {
  return { id, header, numeric: true, wideOnly: true, cell: ({ test }) => (test ? cell(test) : DASH) }
}

const COLUMNS: Column<GateTestStatus>[] = [
  {
    id: 'gate',
    header: 'Gate',
    cell: ({ gateId, gate, event }) => (
      <div className="wrap-anywhere w-36 md:w-96">
        <GateLink id={gateId} name={gate} query={{ view: 'tests' }} className="font-medium" />{' '}
        <span className="text-muted text-xs max-md:block">{event}</span>
      </div>
    ),
  },
  {
    id: 'status',
    header: 'Status',
    cell: ({ status, test }) => (
      <div className="flex flex-wrap items-center gap-x-2 md:w-72">
        <TestStatusTag status={status} />
        {test && test.gaps > 0 && (
          <span className="text-caution text-xs">{plural(test.gaps, 'probe')} got through</span>
        )}
      </div>
    ),
  },
  testColumn('fire', 'Must fire', ({ mustFire }) => formatCount(mustFire)),
  testColumn('pass', 'Must pass', ({ mustPass }) => formatCount(mustPass)),
  testColumn('at', 'Last tested', ({ ranAt }) => <Time at={ranAt} />),
]

export function TestStatusTable({ label, page }: { label: string; page: ListPage<GateTestStatus> }): ReactNode {
  return <DataTable label={label} columns={COLUMNS} page={page} noun="gate" rowId={({ gateId }) => String(gateId)} />
}

'use client'

import type { ReactNode } from 'react'
import { DASH, formatCount, plural } from '@/domain/format'
import type { GateTestStatus } from '@/domain/gate-tests/test-status'
import { type Column, DataTable } from '../tables/data-table'
import { GateLink } from '../ui/gate-link'
import type { ListPage } from '../ui/list-page'
import { Time } from '../ui/time'
import { TestStatusTag } from './test-status-tag'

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
  {
    id: 'fire',
    header: 'Must fire',
    numeric: true,
    wideOnly: true,
    cell: ({ test }) => (test ? formatCount(test.mustFire) : DASH),
  },
  {
    id: 'pass',
    header: 'Must pass',
    numeric: true,
    wideOnly: true,
    cell: ({ test }) => (test ? formatCount(test.mustPass) : DASH),
  },
  {
    id: 'at',
    header: 'Last tested',
    numeric: true,
    wideOnly: true,
    cell: ({ test }) => (test ? <Time at={test.ranAt} /> : DASH),
  },
]

export function TestStatusTable({ label, page }: { label: string; page: ListPage<GateTestStatus> }): ReactNode {
  return <DataTable label={label} columns={COLUMNS} page={page} noun="gate" rowId={({ gateId }) => String(gateId)} />
}

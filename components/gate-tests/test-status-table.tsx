'use client'

import type { ReactNode } from 'react'
import { DASH, formatCount, plural } from '@/domain/format'
import type { GateTestStatus } from '@/domain/gate-tests/test-status'
import { links } from '@/domain/links'
import { type Column, DataTable } from '../tables/data-table'
import { Card } from '../ui/card'
import { Code } from '../ui/code'
import { ExportMenu } from '../ui/export-menu'
import { FilterLink } from '../ui/filter-link'
import { Fold } from '../ui/fold'
import { Time } from '../ui/time'
import { TestStatusTag } from './test-status-tag'

const COLUMNS: Column<GateTestStatus>[] = [
  {
    id: 'gate',
    header: 'Gate',
    cell: ({ gateId, gate, event }) => (
      <div className="wrap-anywhere w-36 md:w-96">
        <FilterLink href={links.gate(gateId, { view: 'tests' })} className="quiet-link font-medium">
          {gate}
        </FilterLink>{' '}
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

function Table({ label, rows }: { label: string; rows: GateTestStatus[] }): ReactNode {
  return (
    rows.length > 0 && <DataTable label={label} columns={COLUMNS} rows={rows} rowId={({ gateId }) => String(gateId)} />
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
  const sound = statuses.filter(({ status, test }) => status === 'both-ways' && !test?.gaps)
  return (
    <Card id="tests" title="Tests" hint={hint} action={<ExportMenu table="tests" />} flush>
      <Table label="Tests" rows={statuses.filter((status) => !sound.includes(status))} />
      {sound.length > 0 && (
        <Fold summary={`${plural(sound.length, 'gate')} with nothing to fix`} flush>
          <Table label="Gates with nothing to fix" rows={sound} />
        </Fold>
      )}
    </Card>
  )
}

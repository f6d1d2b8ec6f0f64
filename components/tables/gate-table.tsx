'use client'

import type { ReactNode } from 'react'
import type { Health } from '@/domain/findings/gate-health'
import type { GateFigures } from '@/domain/gates/gate'
import { GateHealth } from '../gates/gate-health'
import { FalsePositiveFigure } from '../review/false-positive-figure'
import { GateLink } from '../ui/gate-link'
import type { ListPage } from '../ui/list-page'
import { Term } from '../ui/term'
import { type Column, DataTable } from './data-table'
import { figureColumns, type WithSparkline } from './figure-columns'

export type GateRow = GateFigures & WithSparkline & { health: Health }

const figures = figureColumns<GateRow>((gate) => ({ gateId: gate.id }))

const COLUMNS: Column<GateRow>[] = [
  {
    id: 'gate',
    header: 'Gate',
    cell: (gate) => (
      <div className="wrap-anywhere min-w-28 max-w-72">
        <GateLink id={gate.id} name={gate.name} className="font-medium" />
        <div className="text-muted text-xs">
          {gate.event} · {gate.role}
        </div>
        <div className="mt-1 md:hidden">
          <GateHealth health={gate.health} />
        </div>
      </div>
    ),
  },
  {
    id: 'health',
    header: 'Health',
    wideOnly: true,
    cell: (gate) => (
      <div className="w-max max-w-64">
        <GateHealth health={gate.health} />
      </div>
    ),
  },
  figures.trend,
  figures.runs,
  figures.fireRate,
  {
    id: 'falsePositives',
    header: <Term of="falsePositives">False positives</Term>,
    numeric: true,
    wideOnly: true,
    cell: (gate) => <FalsePositiveFigure gate={gate} />,
  },
  figures.failures,
  figures.p95,
]

export function GateTable({ page }: { page: ListPage<GateRow> }): ReactNode {
  return <DataTable label="Gates" columns={COLUMNS} page={page} noun="gate" rowId={(gate) => String(gate.id)} />
}

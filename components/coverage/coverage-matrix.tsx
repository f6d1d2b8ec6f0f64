import type { ReactNode } from 'react'
import { type Matrix, wiredCount } from '@/domain/coverage/matrix'
import { href } from '@/domain/links'
import { Card, ScrollRegion } from '../ui/card'
import { ExportMenu } from '../ui/export-menu'
import { ViewSwitch } from '../ui/tabs'
import { CellLegend } from './cell-mark'
import { type Axis, type MatrixRow, MatrixTable } from './matrix-table'

const HINTS = {
  repo: 'Each mark leads to that gate in that repo.',
  persona: 'The worst state among the repos where the persona works. 1/2 means that one of its two repos has the gate.',
  agent: 'A guard would leak where an agent ignores the answer that it gave to another.',
}

export function CoverageMatrix({ matrix, by, hasAgents }: { matrix: Matrix; by: Axis; hasAgents: boolean }): ReactNode {
  const title = `Gates by ${by}`
  const views = [
    { name: 'By repo', href: '/coverage', isCurrent: by === 'repo' },
    { name: 'By persona', href: href('/coverage', { by: 'persona' }), isCurrent: by === 'persona' },
    ...(hasAgents ? [{ name: 'By agent', href: href('/coverage', { by: 'agent' }), isCurrent: by === 'agent' }] : []),
  ]
  const rows = matrix.rows.map(
    ({ gate: { id, name, event }, cells }): MatrixRow => ({
      id,
      name,
      event,
      wired: wiredCount(cells),
      cells: cells.map(({ state, detail, share }) => (share ? [state, detail, share] : [state, detail])),
    }),
  )
  const actions = (
    <div className="flex items-center gap-4">
      <ViewSwitch views={views} />
      <ExportMenu table="coverage" query={{ view: `${by}s` }} />
    </div>
  )
  return (
    <Card title={title} hint={HINTS[by]} action={actions} flush>
      <ScrollRegion label={title}>
        <MatrixTable by={by} columns={matrix.columns} rows={rows} />
      </ScrollRegion>
      <CellLegend isByAgent={by === 'agent'} />
    </Card>
  )
}

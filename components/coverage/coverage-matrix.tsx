import type { ReactNode } from 'react'
import { exceptionsOf, type Matrix, type MatrixRow, worstFirst } from '@/domain/coverage/matrix'
import { formatCount, plural } from '@/domain/format'
import { href } from '@/domain/links'
import { Card, ScrollRegion } from '../ui/card'
import { ExportMenu } from '../ui/export-menu'
import { FindBox, ListPager } from '../ui/list-controls'
import { pageOf } from '../ui/list-page'
import { ViewSwitch } from '../ui/tabs'
import { CellLegend } from './cell-mark'
import { ExceptionList } from './exception-list'
import { type Axis, type BareRow, MatrixTable } from './matrix-table'

const HINTS = {
  repo: 'Each mark leads to that gate in that repo.',
  persona: 'The worst state among the repos where the persona works. 1/2 means that one of its two repos has the gate.',
  agent: 'A guard would leak where an agent ignores the answer that it gave to another.',
}

/** Past this, nobody can follow a row across, and the matrix is shown by its exceptions. */
const MOST_COLUMNS = 30

function wideHint({ rows, columns }: Matrix, by: Axis): string {
  const troubled = rows.filter((row) => exceptionsOf(row).length > 0).length
  return `Of ${plural(rows.length, 'gate')} across ${plural(columns.length, by)}, ${formatCount(troubled)} ${troubled === 1 ? 'needs' : 'need'} a look somewhere. The worst come first. Choose a ${by} to see every gate there.`
}

function bare({ gate: { id, name, event }, wired, cells }: MatrixRow): BareRow {
  return {
    ...{ id, name, event, wired: wired.length },
    cells: cells.map(({ state, detail, share }) => (share ? [state, detail, share] : [state, detail])),
  }
}

export function CoverageMatrix({ matrix, by, hasAgents }: { matrix: Matrix; by: Axis; hasAgents: boolean }): ReactNode {
  const title = `Gates by ${by}`
  const views = [
    { name: 'By repo', href: '/coverage', isCurrent: by === 'repo' },
    { name: 'By persona', href: href('/coverage', { by: 'persona' }), isCurrent: by === 'persona' },
    ...(hasAgents ? [{ name: 'By agent', href: href('/coverage', { by: 'agent' }), isCurrent: by === 'agent' }] : []),
  ]
  const isWide = matrix.columns.length > MOST_COLUMNS
  const { rows, state } = pageOf('gates', isWide ? worstFirst(matrix.rows) : matrix.rows, {
    size: isWide ? 25 : 50,
    textOf: ({ gate }) => `${gate.name} ${gate.event}`,
  })
  const actions = (
    <div className="flex items-center gap-4">
      <ViewSwitch views={views} />
      <ExportMenu table="coverage" query={{ view: `${by}s` }} />
    </div>
  )
  return (
    <Card title={title} hint={isWide ? wideHint(matrix, by) : HINTS[by]} action={actions} flush>
      <FindBox state={state} label="Find a gate" />
      {isWide ? (
        <ExceptionList by={by} rows={rows} columns={matrix.columns.length} />
      ) : (
        <ScrollRegion label={title}>
          <MatrixTable by={by} columns={matrix.columns} rows={rows.map(bare)} />
        </ScrollRegion>
      )}
      <ListPager state={state} />
      <CellLegend isByAgent={by === 'agent'} />
    </Card>
  )
}

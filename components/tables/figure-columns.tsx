import type { ReactNode } from 'react'
import { type Figures, failuresOf } from '@/domain/figures'
import { DASH, formatCount, formatDuration } from '@/domain/format'
import { links, type Query } from '@/domain/links'
import { Sparkline } from '../charts/sparkline'
import { FilterLink } from '../ui/filter-link'
import { FireRate, fireCounts, RunCount } from '../ui/fire-rate'
import { Term } from '../ui/term'
import type { Column } from './data-table'

/** The fire rate in each step of the range; null where nothing ran. */
export type WithSparkline = { sparkline: (number | null)[] }

type ColumnName = 'trend' | 'runs' | 'fireRate' | 'blocks' | 'failures' | 'p95'

/** The columns that every table of figures shares. Each number links to its runs, which `queryOf` picks. */
export function figureColumns<Row extends Figures & WithSparkline>(
  queryOf: (row: Row) => Query,
): Record<ColumnName, Column<Row>> {
  const toRuns = (row: Row, verdict: string, content: ReactNode): ReactNode =>
    row.runs === 0 ? (
      DASH
    ) : (
      <FilterLink href={links.runs({ ...queryOf(row), verdict })} className="quiet-link">
        {content}
      </FilterLink>
    )
  const count = (id: string, header: ReactNode, verdict: string, of: (row: Row) => number): Column<Row> => ({
    id,
    header,
    numeric: true,
    wideOnly: true,
    sortBy: of,
    cell: (row) =>
      toRuns(row, verdict, <span className={of(row) === 0 ? 'text-muted' : ''}>{formatCount(of(row))}</span>),
  })
  return {
    trend: {
      id: 'trend',
      header: 'Fire rate by day',
      wideOnly: true,
      cell: (row) => <Sparkline rates={row.sparkline} />,
    },
    runs: {
      ...count('runs', 'Runs', 'all', (row) => row.runs),
      cell: (row) => toRuns(row, 'all', <RunCount tally={row} />),
    },
    fireRate: {
      id: 'fireRate',
      header: <Term of="fireRate">Fire rate</Term>,
      numeric: true,
      sortBy: (row) => row.fireRate,
      cell: (row) => (
        <>
          <div className="font-medium">{toRuns(row, 'fires', <FireRate tally={row} />)}</div>
          <div className="ml-auto w-max max-w-32 whitespace-normal text-muted text-xs">{fireCounts(row)}</div>
        </>
      ),
    },
    blocks: count('blocks', 'Blocks', 'block', (row) => row.verdicts.block),
    failures: count('failures', <Term of="failures">Failures</Term>, 'error,timeout', failuresOf),
    p95: {
      id: 'p95',
      header: <Term of="p95">p95 time</Term>,
      numeric: true,
      wideOnly: true,
      sortBy: (row) => row.latency?.p95,
      cell: (row) => toRuns(row, 'all', formatDuration(row.latency?.p95)),
    },
  }
}

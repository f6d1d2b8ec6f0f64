import type { ReactNode } from 'react'
import { type Figures, failuresOf } from '@/domain/figures'
import { fireCounts } from '@/domain/fire-counts'
import { DASH, formatCount, formatDuration } from '@/domain/format'
import { links, type Query } from '@/domain/links'
import { FilterLink } from '../ui/filter-link'
import { FireRate, RunCount } from '../ui/fire-rate'
import { Term } from '../ui/term'
import type { Column } from './data-table'

const WIDTH = 120
const HEIGHT = 24
/** Each line has its own scale, but a rare fire must not fill it. */
const LEAST_PEAK = 0.25

/** Rates as bars. A step in which nothing ran is blank; one in which nothing fired is a hairline. */
function Sparkline({ rates }: { rates: (number | null)[] }): ReactNode {
  const peak = Math.max(LEAST_PEAK, ...rates.map((rate) => rate ?? 0))
  const step = WIDTH / Math.max(1, rates.length)
  const bars = rates.map((rate, i) =>
    rate === null
      ? ''
      : `M${((i + 0.5) * step).toFixed(1)} ${HEIGHT}v-${Math.max(1, (rate / peak) * HEIGHT).toFixed(1)}`,
  )
  return (
    <svg width={WIDTH} height={HEIGHT} aria-hidden="true" className="text-accent/60">
      <path d={bars.join('')} stroke="currentColor" strokeWidth={Math.min(8, step * 0.65)} />
    </svg>
  )
}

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
      cell: (row) => toRuns(row, 'all', formatDuration(row.latency?.p95)),
    },
  }
}

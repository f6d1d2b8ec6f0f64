import type { ReactNode } from 'react'
import { groupBy } from '@/core/group-by'
import { exceptionsOf, type MatrixRow, type PlacedCell } from '@/domain/coverage/matrix'
import { formatCount, plural } from '@/domain/format'
import { links } from '@/domain/links'
import { FilterLink } from '../ui/filter-link'
import { CELL_LOOKS, CellIcon } from './cell-mark'
import type { Axis } from './matrix-table'
import { GateName } from './names'

const MOST_NAMED = 5

function Exceptions({ by, gate, cells }: { by: Axis; gate: MatrixRow['gate']; cells: [PlacedCell, ...PlacedCell[]] }) {
  const [{ state }] = cells
  return (
    <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <span className="cell" data-state={state}>
        <CellIcon state={state} />
      </span>
      <span className="text-muted">{CELL_LOOKS[state].label}:</span>
      {cells.slice(0, MOST_NAMED).map(({ column, detail }) => (
        <FilterLink
          key={column}
          href={links.gate(gate.id, { [by]: column })}
          title={detail}
          className="link wrap-anywhere"
        >
          {column}
        </FilterLink>
      ))}
      {cells.length > MOST_NAMED && (
        <span className="text-muted">and {formatCount(cells.length - MOST_NAMED)} more</span>
      )}
    </p>
  )
}

/** A matrix with too many columns to draw: for each gate, only the places that need a look. */
export function ExceptionList({ by, rows, columns }: { by: Axis; rows: MatrixRow[]; columns: number }): ReactNode {
  return (
    <ul>
      {rows.map((row) => {
        const { gate, wired } = row
        const exceptions = [...groupBy(exceptionsOf(row), ({ state }) => state)]
        const rest = (['working', 'not observed'] as const).flatMap((state) => {
          const { length } = wired.filter((cell) => cell.state === state)
          return length > 0 ? `${formatCount(length)} ${state}` : []
        })
        return (
          <li
            key={gate.id}
            className="grid items-baseline gap-x-6 gap-y-1.5 border-t px-5 py-2.5 md:grid-cols-[18rem_1fr_auto]"
          >
            <p>
              <GateName gate={gate} /> <span className="text-muted text-xs">{gate.event}</span>
            </p>
            <div className="flex min-w-0 flex-col gap-1 max-md:empty:hidden">
              {exceptions.map(([state, cells]) => (
                <Exceptions key={state} by={by} gate={gate} cells={cells} />
              ))}
            </div>
            <p className="text-muted text-xs tabular-nums">
              {[`In ${formatCount(wired.length)} of ${plural(columns, by)}`, ...rest].join(' · ')}
            </p>
          </li>
        )
      })}
    </ul>
  )
}

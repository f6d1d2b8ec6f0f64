'use client'

import {
  type ColumnDef,
  createSortedRowModel,
  rowSortingFeature,
  sortFns,
  tableFeatures,
  useTable,
} from '@tanstack/react-table'
import { clsx } from 'clsx'
import { ArrowDown, ArrowUp } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { ScrollRegion } from '../ui/card'

const features = tableFeatures({ rowSortingFeature, sortedRowModel: createSortedRowModel(), sortFns })

export interface Column<Row> {
  id: string
  header: ReactNode
  cell(row: Row): ReactNode
  /** Makes the column sortable. Rows with no value go last. */
  sortBy?(row: Row): string | number | null | undefined
  /** Figures line up on the right. */
  numeric?: boolean
  /** Left out on a phone. */
  wideOnly?: boolean
}

interface Props<Row> {
  label: string
  /** Keep this array the same between renders. */
  columns: Column<Row>[]
  /** In the order in which they show until the owner sorts them. */
  rows: Row[]
  rowId(row: Row): string
}

function cellClass({ numeric, wideOnly }: Pick<Column<never>, 'numeric' | 'wideOnly'>): string {
  return clsx(numeric && 'whitespace-nowrap text-right', wideOnly && 'max-md:hidden')
}

/** A table that is small enough to sort in the browser. */
export function DataTable<Row extends object>({ label, columns, rows, rowId }: Props<Row>): ReactNode {
  const definitions = useMemo(
    () =>
      columns.map(
        ({ id, sortBy, numeric }): ColumnDef<typeof features, Row> => ({
          id,
          accessorFn: (row) => sortBy?.(row) ?? undefined,
          enableSorting: !!sortBy,
          sortDescFirst: !!numeric,
          sortUndefined: 'last',
        }),
      ),
    [columns],
  )
  const table = useTable({ features, columns: definitions, data: rows, getRowId: rowId })
  return (
    <ScrollRegion label={label}>
      <table className="table-plain max-md:[&_:is(td,th):not(:first-child)]:pr-4 max-md:[&_:is(td,th):not(:first-child)]:pl-0">
        <thead>
          <tr>
            {columns.map((column) => {
              const state = table.getColumn(column.id)
              const sorted = state?.getIsSorted()
              const Arrow = sorted === 'asc' ? ArrowUp : ArrowDown
              return (
                <th
                  key={column.id}
                  scope="col"
                  className={cellClass(column)}
                  aria-sort={sorted ? `${sorted}ending` : undefined}
                >
                  {column.sortBy ? (
                    <button
                      type="button"
                      onClick={state?.getToggleSortingHandler()}
                      className="inline-flex items-center gap-1 hover:text-ink"
                    >
                      {column.header}
                      {sorted && <Arrow size={12} aria-hidden />}
                    </button>
                  ) : (
                    column.header
                  )}
                </th>
              )
            })}
          </tr>
        </thead>
        <tbody>
          {table.getRowModel().rows.map((row) => (
            <tr key={row.id}>
              {columns.map((column) => (
                <td key={column.id} className={cellClass(column)}>
                  {column.cell(row.original)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollRegion>
  )
}

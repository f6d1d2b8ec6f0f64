'use client'

import { type ColumnDef, functionalUpdate, rowSortingFeature, tableFeatures, useTable } from '@tanstack/react-table'
import { clsx } from 'clsx'
import { ArrowDown, ArrowUp } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { ScrollRegion } from '../ui/card'
import { FindBox, ListPager, useList } from '../ui/list-controls'
import type { ListPage } from '../ui/list-page'

const features = tableFeatures({ rowSortingFeature })

export interface Column<Row> {
  id: string
  header: ReactNode
  cell(row: Row): ReactNode
  /** Figures line up on the right. */
  numeric?: boolean
  /** Left out on a phone. */
  wideOnly?: boolean
}

interface Props<Row> {
  label: string
  /** Keep this array the same between renders. */
  columns: Column<Row>[]
  page: ListPage<Row>
  /** What one row is, for the box that finds it. */
  noun: string
  rowId(row: Row): string
}

function cellClass({ numeric, wideOnly }: Pick<Column<never>, 'numeric' | 'wideOnly'>): string {
  return clsx(numeric && 'whitespace-nowrap text-right', wideOnly && 'max-md:hidden')
}

/** One page of a table that the server sorts, narrows and pages: see `pageOf`. */
export function DataTable<Row extends object>({ label, columns, page, noun, rowId }: Props<Row>): ReactNode {
  const { sortable } = page.state
  const definitions = useMemo(
    () =>
      columns.map(
        ({ id, numeric }): ColumnDef<typeof features, Row> => ({
          id,
          // Only a column with a value can sort, though the server has the values.
          accessorFn: () => null,
          enableSorting: sortable.includes(id),
          sortDescFirst: !!numeric,
        }),
      ),
    [columns, sortable],
  )
  const { sort, set } = useList(page.state)
  const sorting = useMemo(() => (sort ? [{ id: sort.replace(/^-/, ''), desc: sort.startsWith('-') }] : []), [sort])
  const table = useTable({
    features,
    columns: definitions,
    data: page.rows,
    getRowId: rowId,
    manualSorting: true,
    enableMultiSort: false,
    state: { sorting },
    onSortingChange(update) {
      const [next] = functionalUpdate(update, sorting)
      set({ sort: next && `${next.desc ? '-' : ''}${next.id}` })
    },
  })
  return (
    <>
      <FindBox state={page.state} label={`Find a ${noun}`} />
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
                    {state?.getCanSort() ? (
                      <button
                        type="button"
                        onClick={state.getToggleSortingHandler()}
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
      <ListPager state={page.state} />
    </>
  )
}

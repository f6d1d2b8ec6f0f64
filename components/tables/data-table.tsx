'use client'

import { clsx } from 'clsx'
import { ArrowDown, ArrowUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { ScrollRegion } from '../ui/card'
import { FindBox, ListPager, useList } from '../ui/list-controls'
import type { ListPage } from '../ui/list-page'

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
  columns: Column<Row>[]
  page: ListPage<Row>
  /** What one row is, for the box that finds it. */
  noun: string
  rowId(row: Row): string
}

function cellClass({ numeric, wideOnly }: Pick<Column<never>, 'numeric' | 'wideOnly'>): string {
  return clsx(numeric && 'whitespace-nowrap text-right', wideOnly && 'max-md:hidden')
}

/** A press sorts figures from the largest and names from the first. The next turns that round, and the third ends it. */
function nextSort({ id, numeric }: Pick<Column<never>, 'id' | 'numeric'>, sort = ''): string | undefined {
  const orders = numeric ? [`-${id}`, id] : [id, `-${id}`]
  return orders[orders.indexOf(sort) + 1]
}

/** One page of a table that the server sorts, narrows and pages: see `pageOf`. */
export function DataTable<Row>({ label, columns, page, noun, rowId }: Props<Row>): ReactNode {
  const { sort, set } = useList(page.state)
  return (
    <>
      <FindBox state={page.state} label={`Find a ${noun}`} />
      <ScrollRegion label={label}>
        <table className="table-plain max-md:[&_:is(td,th):not(:first-child)]:pr-4 max-md:[&_:is(td,th):not(:first-child)]:pl-0">
          <thead>
            <tr>
              {columns.map((column) => {
                const sorted = sort === column.id ? 'ascending' : sort === `-${column.id}` ? 'descending' : undefined
                const Arrow = sorted === 'ascending' ? ArrowUp : ArrowDown
                return (
                  <th key={column.id} scope="col" className={cellClass(column)} aria-sort={sorted}>
                    {page.state.sortable.includes(column.id) ? (
                      <button
                        type="button"
                        onClick={() => set({ sort: nextSort(column, sort) })}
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
            {page.rows.map((row) => (
              <tr key={rowId(row)}>
                {columns.map((column) => (
                  <td key={column.id} className={cellClass(column)}>
                    {column.cell(row)}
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

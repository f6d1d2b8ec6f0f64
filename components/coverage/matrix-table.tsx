'use client'

import type { ReactNode } from 'react'
import { agentLabel } from '@/core/vocabulary'
import type { CellState } from '@/domain/coverage/matrix'
import { DASH } from '@/domain/format'
import type { Gate } from '@/domain/gates/gate'
import { href, links } from '@/domain/links'
import { GateLink } from '../ui/gate-link'
import { useQuery } from '../ui/use-query'
import { CELL_LOOKS, CellIcon } from './cell-mark'

export type Axis = 'repo' | 'persona' | 'agent'

/** Drawn in the browser from bare facts: as server markup, each cell would travel twice, and far larger. */
export interface BareRow extends Pick<Gate, 'id' | 'name' | 'event'> {
  wired: number
  cells: [state: CellState, detail: string, share?: string][]
}

/** Up to this many columns have room for level headings. */
const FEW_COLUMNS = 6

export function MatrixTable({ by, columns, rows }: { by: Axis; columns: string[]; rows: BareRow[] }): ReactNode {
  const { carry } = useQuery()
  const heading = columns.length > FEW_COLUMNS ? 'max-h-32 rotate-180 [writing-mode:vertical-rl]' : 'max-w-36'
  // A column's links differ only in the gate.
  const queries = columns.map((column) => carry(href('/', { [by]: column })).slice(1))
  const headings = by === 'agent' ? columns.map(agentLabel) : columns
  return (
    <table className="w-full border-collapse">
      <thead className="text-muted text-xs">
        <tr className="align-bottom *:py-2 *:font-medium">
          <th scope="col" className="sticky left-0 z-10 bg-surface pl-5 text-left">
            Gate
          </th>
          {headings.map((column) => (
            <th key={column} scope="col" title={column} className="px-1">
              <span className={`inline-block truncate align-bottom ${heading}`}>{column}</span>
            </th>
          ))}
          <th scope="col" className="whitespace-nowrap pr-5 pl-3 text-right">
            Has it
          </th>
        </tr>
      </thead>
      <tbody className="text-center text-muted">
        {rows.map(({ id, name, event, wired, cells }) => (
          <tr key={id} className="group border-t hover:bg-sunken">
            <th
              scope="row"
              className="sticky left-0 w-px bg-surface py-1.5 pr-3 pl-5 text-left font-normal group-hover:bg-sunken"
            >
              <div className="flex w-32 items-baseline gap-x-2 max-md:flex-col md:w-72">
                <GateLink
                  id={id}
                  name={name}
                  title={name}
                  className="wrap-anywhere max-w-full font-medium max-md:line-clamp-2 md:truncate text-ink"
                />
                <span className="text-xs">{event}</span>
              </div>
            </th>
            {cells.map(([state, detail, share], i) =>
              state === 'absent' ? (
                <td key={columns[i]} title={detail}>
                  {DASH}
                </td>
              ) : (
                <td key={columns[i]} className="px-px">
                  <a
                    href={links.gate(id) + queries[i]}
                    title={`${name}, ${headings[i]}: ${CELL_LOOKS[state].label}. ${detail}`}
                    className="cell"
                    data-state={state}
                  >
                    <CellIcon state={state} />
                    {share && <span aria-hidden>{share}</span>}
                  </a>
                </td>
              ),
            )}
            <td className="w-px whitespace-nowrap pr-5 pl-3 text-right text-xs tabular-nums">{`${wired} of ${cells.length}`}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

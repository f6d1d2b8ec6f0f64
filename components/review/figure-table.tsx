import type { ReactNode } from 'react'
import type { FalsePositives } from '@/domain/false-positives'
import { formatCount } from '@/domain/format'
import { links, type Query } from '@/domain/links'
import { FilterLink } from '../ui/filter-link'
import { FalsePositiveCell } from './false-positive-figure'

export interface FigureRow {
  name: string
  fires: number
  figure: FalsePositives
  /** Picks its fires. */
  query: Query
  /** `query` picks more than these fires, so their count leads nowhere. */
  isPart?: boolean
}

/** False positives by repo, persona or version. */
export function FigureTable({ heading, rows }: { heading: string; rows: FigureRow[] }): ReactNode {
  return (
    <table className="w-full self-start text-left tabular-nums">
      <thead className="text-muted text-xs">
        <tr className="*:pb-1.5 *:font-medium">
          <th>{heading}</th>
          <th className="text-right">Fires</th>
          <th className="text-right">Wrong</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, fires, figure, query, isPart }) => (
          <tr key={name} className="border-t *:py-1.5 *:align-top">
            <td className="wrap-anywhere normal-nums">{name}</td>
            <td className="pl-3 text-right">
              {isPart ? (
                formatCount(fires)
              ) : (
                <FilterLink href={links.runs({ ...query, verdict: 'fires' })} className="quiet-link">
                  {formatCount(fires)}
                </FilterLink>
              )}
            </td>
            <td className="whitespace-nowrap pl-3 text-right">
              <FalsePositiveCell figure={figure} query={query} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

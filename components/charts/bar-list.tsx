import type { ReactNode } from 'react'
import { FilterLink } from '../ui/filter-link'
import { Fold } from '../ui/fold'

export interface BarItem {
  key: string
  label: ReactNode
  /** Sets the bar's length against the longest. */
  size: number
  href?: string
  /** The figures on the right, one for each heading. */
  figures: ReactNode[]
}

const SHOWN = 7

function Rows({ items, longest }: { items: BarItem[]; longest: number }): ReactNode {
  return items.map(({ key, label, size, href, figures }) => (
    <li key={key} className="mt-1 flex items-center gap-3">
      <div className="relative min-w-0 flex-1">
        <div className="absolute inset-y-0 rounded bg-accent/10" style={{ width: `${(100 * size) / longest}%` }} />
        <div className="relative truncate px-2 py-1.5" title={typeof label === 'string' ? label : undefined}>
          {href ? (
            <FilterLink href={href} className="quiet-link">
              {label}
            </FilterLink>
          ) : (
            label
          )}
        </div>
      </div>
      <Figures figures={figures} />
    </li>
  ))
}

function Figures({ figures }: { figures: ReactNode[] }): ReactNode {
  return figures.map((figure, column) => (
    <span key={column} className="w-14 shrink-0 whitespace-nowrap text-right tabular-nums">
      {figure}
    </span>
  ))
}

/** A ranking, with the long tail folded away. */
export function BarList({ headings, items }: { headings: ReactNode[]; items: BarItem[] }): ReactNode {
  if (items.length === 0) return <p className="text-muted">None in this range.</p>
  const longest = Math.max(1, ...items.map((item) => item.size))
  return (
    <>
      <div className="flex justify-end gap-3 font-medium text-muted text-xs">
        <Figures figures={headings} />
      </div>
      <ul>
        <Rows items={items.slice(0, SHOWN)} longest={longest} />
      </ul>
      {items.length > SHOWN && (
        <Fold summary={`${items.length - SHOWN} more`} className="mt-2 *:first:px-2">
          <ul>
            <Rows items={items.slice(SHOWN)} longest={longest} />
          </ul>
        </Fold>
      )}
    </>
  )
}

import type { ReactNode } from 'react'
import { Card, type CardProps } from '../ui/card'
import { FilterLink } from '../ui/filter-link'
import { Fold, foldAt } from '../ui/fold'
import { ListPager } from '../ui/list-controls'
import { pageOf, screenQuery } from '../ui/list-page'

interface BarItem {
  key: string
  label: ReactNode
  /** Sets the bar's length against the longest. */
  size: number
  href: string
  /** The figures on the right, one for each heading. */
  figures: ReactNode[]
}

const SHOWN = 7

function Rows({ items, longest }: { items: BarItem[]; longest: number }): ReactNode {
  return items.map(({ key, label, size, href, figures }) => (
    <li key={key} className="mt-1 flex items-center gap-2 sm:gap-3">
      <div className="relative flex min-w-0 flex-1">
        <div className="absolute inset-y-0 rounded bg-accent/10" style={{ width: `${(100 * size) / longest}%` }} />
        <FilterLink
          href={href}
          title={typeof label === 'string' ? label : undefined}
          className="quiet-link wrap-anywhere relative mx-2 my-1.5 line-clamp-3 sm:line-clamp-2"
        >
          {label}
        </FilterLink>
      </div>
      <Figures figures={figures} />
    </li>
  ))
}

function Figures({ figures }: { figures: ReactNode[] }): ReactNode {
  return figures.map((figure, column) => (
    <span key={column} className="flex w-12 shrink-0 justify-end text-right tabular-nums max-sm:text-xs sm:w-16">
      {figure}
    </span>
  ))
}

interface Props {
  /** Tells it from the screen's other long lists, in the address. */
  list?: string
  headings: ReactNode[]
  items: BarItem[]
}

/** A ranking, with the long tail folded away. */
export function BarList({ list = 'bars', headings, items }: Props): ReactNode {
  const longest = Math.max(1, ...items.map((item) => item.size))
  const cut = foldAt(items.length, SHOWN)
  const { rows, state } = pageOf(list, items.slice(cut))
  return (
    <>
      <div className="flex items-end justify-end gap-2 sm:gap-3 font-medium text-muted text-xs">
        <Figures figures={headings} />
      </div>
      <ul>
        <Rows items={items.slice(0, cut)} longest={longest} />
      </ul>
      {items.length > cut && (
        <Fold summary={`${items.length - cut} more`} open={screenQuery().list === list} className="mt-2 *:first:px-2">
          <ul>
            <Rows items={rows} longest={longest} />
          </ul>
          <div className="-mx-5 mt-3 -mb-5 empty:hidden">
            <ListPager state={state} />
          </div>
        </Fold>
      )}
    </>
  )
}

/** A card that holds only a ranking. Nothing where there is nothing to rank. */
export function BarCard({ list, headings, items, ...card }: Props & Omit<CardProps, 'children'>): ReactNode {
  if (items.length === 0) return null
  return (
    <Card {...card}>
      <BarList list={list} headings={headings} items={items} />
    </Card>
  )
}

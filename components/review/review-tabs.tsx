import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { href, links, type Query } from '@/domain/links'
import { FilterLink } from '../ui/filter-link'

const GATE_VIEWS = { random: 'At random', groups: 'Groups', suspects: 'Suspects' }
const SHARED_VIEWS = { labels: 'Labels', flags: 'Flags', bypasses: 'Bypasses' }

export type View = 'gates' | keyof typeof GATE_VIEWS | keyof typeof SHARED_VIEWS

/** The views of the Review screen, for all gates or for the one that `query` names. */
export function ReviewTabs({ current, query }: { current: View; query: Query }): ReactNode {
  const views = Object.entries({ ...(query.gateId ? GATE_VIEWS : { gates: 'Gates' }), ...SHARED_VIEWS })
  return (
    <nav aria-label="Views" className="flex gap-5 overflow-x-auto border-b max-sm:gap-3.5 max-sm:text-xs">
      {views.map(([view, name], i) => (
        <FilterLink
          key={view}
          href={view === 'flags' ? href('/flags', query) : links.review({ ...query, view: i > 0 ? view : undefined })}
          aria-current={view === current ? 'page' : undefined}
          className={clsx(
            'whitespace-nowrap border-b-2 py-2 font-medium -outline-offset-2',
            view === current ? 'border-accent' : 'border-transparent text-muted hover:text-ink',
          )}
        >
          {name}
        </FilterLink>
      ))}
    </nav>
  )
}

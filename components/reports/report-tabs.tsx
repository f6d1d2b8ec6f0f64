import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { FilterLink } from '../ui/filter-link'

const TABS = { '/reports': 'Weekly report', '/compare': 'Compare sessions', '/reports/alerts': 'Alerts' }

export function ReportTabs({ current }: { current: keyof typeof TABS }): ReactNode {
  return (
    <nav aria-label="Reports" className="flex gap-5 border-b">
      {Object.entries(TABS).map(([path, name]) => (
        <FilterLink
          key={path}
          href={path}
          aria-current={path === current ? 'page' : undefined}
          className={clsx(
            '-mb-px border-b-2 pb-2 font-medium',
            path === current ? 'border-accent' : 'border-transparent text-muted hover:text-ink',
          )}
        >
          {name}
        </FilterLink>
      ))}
    </nav>
  )
}

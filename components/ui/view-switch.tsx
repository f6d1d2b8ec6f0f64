import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { FilterLink } from './filter-link'
import type { Tab } from './tabs'

/** Two or three ways of looking at one list, each at an address of its own. */
export function ViewSwitch({ views }: { views: Tab[] }): ReactNode {
  return (
    <nav aria-label="View" className="inline-flex rounded-md bg-sunken p-0.5 font-medium text-xs">
      {views.map(({ name, href, isCurrent }) => (
        <FilterLink
          key={name}
          href={href}
          scroll={false}
          aria-current={isCurrent || undefined}
          className={clsx(
            'rounded border px-2.5 py-1',
            isCurrent ? 'bg-surface' : 'border-transparent text-muted hover:text-ink',
          )}
        >
          {name}
        </FilterLink>
      ))}
    </nav>
  )
}

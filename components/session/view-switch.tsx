import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { FilterLink } from '../ui/filter-link'

/** Two or three ways of looking at one list, each at an address of its own. */
export function ViewSwitch({ views }: { views: { label: string; href: string; current: boolean }[] }): ReactNode {
  return (
    <nav aria-label="View" className="inline-flex rounded-md bg-sunken p-0.5 font-medium text-xs">
      {views.map(({ label, href, current }) => (
        <FilterLink
          key={label}
          href={href}
          scroll={false}
          aria-current={current || undefined}
          className={clsx(
            'rounded border px-2.5 py-1',
            current ? 'bg-surface' : 'border-transparent text-muted hover:text-ink',
          )}
        >
          {label}
        </FilterLink>
      ))}
    </nav>
  )
}

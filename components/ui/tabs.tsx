import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { FilterLink } from './filter-link'

export interface Tab {
  name: string
  href: string
  isCurrent: boolean
}

/** A link that is underlined while the owner is there. */
export function TabLink({ name, href, isCurrent, className }: Tab & { className?: string }): ReactNode {
  return (
    <FilterLink
      href={href}
      aria-current={isCurrent ? 'page' : undefined}
      className={clsx(
        'whitespace-nowrap border-b-2 py-2 font-medium -outline-offset-2',
        isCurrent ? 'border-accent' : 'border-transparent text-muted hover:text-ink',
        className,
      )}
    >
      {name}
    </FilterLink>
  )
}

/** The views of one screen. */
export function Tabs({ tabs }: { tabs: Tab[] }): ReactNode {
  return (
    <nav aria-label="Views" className="flex gap-5 overflow-x-auto border-b max-sm:gap-3.5 max-sm:text-xs">
      {tabs.map((tab) => (
        <TabLink key={tab.href} {...tab} />
      ))}
    </nav>
  )
}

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

import type { ReactNode } from 'react'
import { FilterLink } from './filter-link'

export function Stats({ children }: { children: ReactNode }): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-x-6 gap-y-5 md:auto-cols-fr md:grid-flow-col md:grid-cols-none">{children}</dl>
  )
}

interface Props {
  label: ReactNode
  value: ReactNode
  /** The counts behind the value, or what it is compared with. */
  detail?: ReactNode
  /** Where the runs behind it are. */
  href?: string
}

export function Stat({ label, value, detail, href }: Props): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="font-medium text-muted text-xs">{label}</dt>
      <dd className="mt-1 font-semibold text-2xl tabular-nums tracking-tight">
        {href ? (
          <FilterLink href={href} className="quiet-link">
            {value}
          </FilterLink>
        ) : (
          value
        )}
      </dd>
      {detail && <dd className="mt-0.5 text-muted text-xs tabular-nums">{detail}</dd>}
    </div>
  )
}

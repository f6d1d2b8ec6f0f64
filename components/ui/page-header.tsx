import type { ReactNode } from 'react'
import { FilterBar } from '../shell/filter-bar'

interface Props {
  title: ReactNode
  /** The question that the screen answers, or what it is showing. */
  subtitle?: ReactNode
  /** Takes the place of the filters. */
  controls?: ReactNode
}

export function PageHeader({ title, subtitle, controls = <FilterBar /> }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0">
        <h1 className="wrap-anywhere font-semibold text-2xl tracking-tight">{title}</h1>
        {subtitle && <div className="wrap-anywhere mt-1 text-muted">{subtitle}</div>}
      </div>
      {controls}
    </div>
  )
}

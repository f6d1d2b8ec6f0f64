import type { ReactNode } from 'react'
import { TabTitle } from '../ui/tab-title'
import { FilterBar } from './filter-bar'

interface Props {
  /** Names the screen and the browser's tab. */
  title: string
  /** Shown in place of the title, where the tab needs other words or the heading holds a link. */
  heading?: ReactNode
  /** The question that the screen answers, or what it is showing. */
  subtitle?: ReactNode
  /** Takes the place of the filters. */
  controls?: ReactNode
}

export function PageHeader({ title, heading = title, subtitle, controls = <FilterBar /> }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <TabTitle name={title} />
      <div className="min-w-0 grow basis-80">
        <h1 className="wrap-anywhere font-semibold text-xl sm:text-2xl tracking-tight">{heading}</h1>
        {subtitle && <div className="wrap-anywhere mt-1 text-muted">{subtitle}</div>}
      </div>
      {controls}
    </div>
  )
}

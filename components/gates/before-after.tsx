import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Figures } from '@/domain/figures'
import { formatDuration, formatInterval } from '@/domain/format'
import { compareIntervals } from '@/domain/proportion'
import { FilterLink } from '../ui/filter-link'
import { FireRate, fireCounts } from '../ui/fire-rate'

export interface Side {
  label: string
  figures: Figures
  /** Where its runs are. */
  href: string
}

const CONCLUSIONS = {
  higher: 'It fires more often now.',
  lower: 'It fires less often now.',
  unclear: 'The change is unclear: the intervals overlap.',
}

function SideFigures({ label, figures, href }: Side): ReactNode {
  return (
    <div className="min-w-0 tabular-nums">
      <div className="font-medium text-muted text-xs">{label}</div>
      <FilterLink href={href} className="quiet-link font-semibold text-xl tracking-tight">
        <FireRate tally={figures} />
      </FilterLink>
      <div className="text-muted text-xs">
        {figures.runs === 0
          ? 'no runs'
          : `${fireCounts(figures)}; ${formatInterval(figures.fireRateInterval)}; p95 ${formatDuration(figures.latency?.p95)}`}
      </div>
    </div>
  )
}

/** The fire rates of two versions, side by side. */
export function BeforeAfter({ before, after }: { before: Side; after: Side }): ReactNode {
  const [first, second] = [before.figures.fireRateInterval, after.figures.fireRateInterval]
  return (
    <div className="flex flex-wrap items-center gap-x-8 gap-y-3">
      <SideFigures {...before} />
      <ArrowRight size={16} aria-hidden className="text-muted max-sm:hidden" />
      <SideFigures {...after} />
      {first && second && <p className="sm:ml-auto">{CONCLUSIONS[compareIntervals(first, second)]}</p>}
    </div>
  )
}

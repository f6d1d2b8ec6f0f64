import type { ReactNode } from 'react'
import { type FalsePositives, formatBacking, formatFalsePositives } from '@/domain/false-positives'
import { DASH } from '@/domain/format'
import type { GateFigures } from '@/domain/gates/gate'
import { links, type Query } from '@/domain/links'
import { FilterLink } from '../ui/filter-link'

/** The estimate or the bound over what stands behind it. It leads to the review of the fires that `query` picks. */
export function FalsePositiveCell({ figure, query }: { figure: FalsePositives; query: Query }): ReactNode {
  const isLabelled = figure.labelled > 0
  return (
    <>
      <FilterLink
        href={links.review(isLabelled ? { ...query, view: 'labels' } : query)}
        className={isLabelled ? 'quiet-link font-medium' : 'quiet-link'}
        title={isLabelled ? undefined : 'No labels yet. Review 20.'}
      >
        {formatFalsePositives(figure)}
      </FilterLink>
      {isLabelled && <div className="text-muted text-xs">{formatBacking(figure)}</div>}
    </>
  )
}

export function FalsePositiveFigure({ gate }: { gate: GateFigures }): ReactNode {
  return gate.fires === 0 ? DASH : <FalsePositiveCell figure={gate.falsePositives} query={{ gateId: gate.id }} />
}

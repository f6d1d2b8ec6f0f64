import type { ReactNode } from 'react'
import type { Gate } from '@/domain/gate'
import { links } from '@/domain/links'
import { FilterLink } from '../ui/filter-link'

export function GateLink({ gate, repo }: { gate: Gate; repo?: string }): ReactNode {
  return (
    <FilterLink href={links.gate(gate.id, { repo })} className="quiet-link wrap-anywhere font-medium text-ink">
      {gate.name}
    </FilterLink>
  )
}

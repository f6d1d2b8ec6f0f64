import type { ReactNode } from 'react'
import { formatManyNames, formatNames, plural } from '@/domain/format'
import type { Gate } from '@/domain/gates/gate'
import { links } from '@/domain/links'
import { FilterLink } from '../ui/filter-link'

export function GateLink({ gate, repo }: { gate: Gate; repo?: string }): ReactNode {
  return (
    <FilterLink href={links.gate(gate.id, { repo })} className="quiet-link wrap-anywhere font-medium text-ink">
      {gate.name}
    </FilterLink>
  )
}

/** A few repos by name, and many by their number. */
export function RepoNames({ repos }: { repos: string[] }): ReactNode {
  return (
    <span title={formatManyNames(repos)}>{repos.length > 2 ? plural(repos.length, 'repo') : formatNames(repos)}</span>
  )
}

import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { links, type Query } from '@/domain/links'
import { FilterLink } from './filter-link'

interface Props {
  id: number
  name: string | null
  query?: Query
  title?: string
  className?: string
}

export function GateLink({ id, name, query, title, className }: Props): ReactNode {
  return (
    <FilterLink href={links.gate(id, query)} title={title} className={clsx('quiet-link', className)}>
      {name}
    </FilterLink>
  )
}

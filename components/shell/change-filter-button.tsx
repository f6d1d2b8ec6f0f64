'use client'

import type { ReactNode } from 'react'
import type { Params } from '@/domain/filter'
import { useQuery } from '../ui/use-query'

export function ChangeFilterButton({ to, children }: { to: Params; children: ReactNode }): ReactNode {
  const { change } = useQuery()
  return (
    <button type="button" className="button h-auto min-h-8 shrink whitespace-normal" onClick={() => change(to)}>
      {children}
    </button>
  )
}

import type { ReactNode } from 'react'
import { DeadEnd } from '@/components/ui/empty-state'

export default function NotFound(): ReactNode {
  return (
    <DeadEnd title="Nothing is here">
      <p>
        The address may be mistyped. Or it named a gate that has been merged into another, or a run that has yet to
        arrive.
      </p>
    </DeadEnd>
  )
}

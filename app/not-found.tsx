import Link from 'next/link'
import type { ReactNode } from 'react'
import { EmptyState } from '@/components/ui/empty-state'

export default function NotFound(): ReactNode {
  return (
    <EmptyState title="Nothing is here">
      <p>The address may be mistyped, or the gate may have been merged into another.</p>
      <Link href="/" className="link">
        Go to the overview
      </Link>
    </EmptyState>
  )
}

import Link from 'next/link'
import type { ReactNode } from 'react'
import { EmptyState } from './empty-state'
import { TabTitle } from './tab-title'

/** Stands in for a whole screen: why it cannot be shown, and the way back. */
export function DeadEnd({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <EmptyState title={title} Heading="h1">
      <TabTitle name={title} />
      {children}
      <Link href="/" className="link">
        Go to the overview
      </Link>
    </EmptyState>
  )
}

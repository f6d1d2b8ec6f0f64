import Link from 'next/link'
import type { ReactNode } from 'react'
import { TabTitle } from './tab-title'

interface Props {
  title: string
  Heading?: 'h1' | 'h2'
  children: ReactNode
}

export function EmptyState({ title, Heading = 'h2', children }: Props): ReactNode {
  return (
    <div className="wrap-anywhere mx-auto flex w-full max-w-lg flex-col items-center gap-3 px-4 py-14 text-center text-muted leading-6">
      <Heading className="font-semibold text-ink text-lg tracking-tight">{title}</Heading>
      {children}
    </div>
  )
}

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

import type { ReactNode } from 'react'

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

import type { ReactNode } from 'react'

export function EmptyState({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="mx-auto flex w-full max-w-lg flex-col items-center gap-3 px-4 py-14 text-center text-muted leading-6">
      <h2 className="font-semibold text-ink text-lg tracking-tight">{title}</h2>
      {children}
    </div>
  )
}

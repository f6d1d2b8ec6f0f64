import { clsx } from 'clsx'
import type { ReactNode } from 'react'

export interface CardProps {
  title?: string
  /** Names a card that shows no title. */
  label?: string
  /** A line under the title that explains the figures. */
  hint?: ReactNode
  action?: ReactNode
  /** For tables and lists, which run to the card's edges. */
  flush?: boolean
  id?: string
  children: ReactNode
}

export function Card({ title, label = title, hint, action, flush = false, id, children }: CardProps): ReactNode {
  return (
    <section id={id} aria-label={label} className="min-w-0 overflow-hidden rounded-xl border bg-surface">
      {title && (
        <header className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2 px-5 pt-4 pb-3">
          <div className="min-w-0 flex-1 basis-48">
            <h2 className="font-semibold text-[15px]">{title}</h2>
            {hint && <p className="mt-0.5 text-muted text-xs">{hint}</p>}
          </div>
          {action}
        </header>
      )}
      <div className={clsx(!flush && 'px-5 pb-5', !flush && !title && 'pt-5')}>{children}</div>
    </section>
  )
}

/** What a flush card says in place of an empty list. */
export function CardNote({ children }: { children: ReactNode }): ReactNode {
  return <p className="border-t px-5 py-6 text-center text-muted first:only:border-t-0">{children}</p>
}

/** A card with nothing but that. */
export function NoteCard({ children }: { children: ReactNode }): ReactNode {
  return (
    <Card flush>
      <CardNote>{children}</CardNote>
    </Card>
  )
}

/** Lets a wide table scroll sideways on a phone, by keyboard too. */
export function ScrollRegion({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
    <section aria-label={`${label}, table`} tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      {children}
    </section>
  )
}

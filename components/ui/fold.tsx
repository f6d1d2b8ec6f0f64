import { clsx } from 'clsx'
import type { ReactNode } from 'react'

interface Props {
  summary: ReactNode
  /** As a row of a flush card. */
  flush?: boolean
  className?: string
  open?: boolean
  children: ReactNode
}

/** Detail that stays out of the way until it is asked for. */
export function Fold({ summary, flush = false, className, open, children }: Props): ReactNode {
  return (
    <details className={className} open={open}>
      <summary
        className={clsx(
          'wrap-anywhere text-muted text-xs hover:text-ink',
          flush && 'border-t px-5 py-2.5 -outline-offset-2',
        )}
      >
        {summary}
      </summary>
      {children}
    </details>
  )
}

/** How many to show. A fold that hid one item would take the room that it saves. */
export function foldAt(items: number, shown: number): number {
  return items > shown + 1 ? shown : items
}

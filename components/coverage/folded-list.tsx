import type { ReactNode } from 'react'

/** The first few items of a card's list, with the rest folded away. */
export function FoldedList({ items, shown = 6 }: { items: ReactNode[]; shown?: number }): ReactNode {
  const cut = items.length > shown + 1 ? shown : items.length
  return (
    <>
      <ul>{items.slice(0, cut)}</ul>
      {items.length > cut && (
        <details>
          <summary className="border-t px-5 py-2.5 text-muted text-xs -outline-offset-2 hover:text-ink">
            {items.length - cut} more
          </summary>
          <ul>{items.slice(cut)}</ul>
        </details>
      )}
    </>
  )
}

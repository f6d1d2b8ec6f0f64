import type { ReactNode } from 'react'

/** Lets a wide table scroll sideways on a phone, by keyboard too. */
export function ScrollRegion({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
    <section aria-label={`${label}, table`} tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      {children}
    </section>
  )
}

import type { ReactNode } from 'react'

/** Shows along the top of the window while the next screen loads. The delay keeps a quick one from flickering. */
export function PendingBar(): ReactNode {
  return (
    <span
      role="progressbar"
      aria-label="Loading"
      className="fixed inset-x-0 top-0 z-50 h-0.5 origin-left bg-accent transition-transform delay-150 duration-1000 starting:scale-x-0"
    />
  )
}

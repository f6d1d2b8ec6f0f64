import type { ReactNode } from 'react'

/** The key that presses a button. */
export function Key({ children }: { children: string }): ReactNode {
  return (
    <kbd aria-hidden className="min-w-4.5 rounded border px-1 text-center font-sans text-muted text-xs max-md:hidden">
      {children}
    </kbd>
  )
}

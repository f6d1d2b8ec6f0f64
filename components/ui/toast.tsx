import type { ReactNode } from 'react'

/** A line about the dashboard itself, which floats so that the screen does not jump. */
export function Toast({ children }: { children: ReactNode }): ReactNode {
  return (
    <p
      role="status"
      className="fixed inset-x-4 bottom-4 z-30 mx-auto flex w-fit items-center gap-2 rounded-lg bg-ink px-4 py-2 text-page shadow-lg"
    >
      {children}
    </p>
  )
}

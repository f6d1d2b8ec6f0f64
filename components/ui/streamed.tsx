import { type ReactNode, Suspense } from 'react'

/** The foot of a screen, sent after its top so that slow panels do not hold that back. */
export function Streamed({ children }: { children: ReactNode }): ReactNode {
  const placeholder = <div role="status" aria-label="Loading" className="h-screen rounded-xl border bg-surface" />
  return <Suspense fallback={placeholder}>{children}</Suspense>
}

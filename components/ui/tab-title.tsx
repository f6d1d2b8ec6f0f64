import type { ReactNode } from 'react'

/** Names the browser's tab. A screen draws exactly one, which React moves to the head. */
export function TabTitle({ name }: { name: string }): ReactNode {
  return <title>{`${name} · Gatewatch`}</title>
}

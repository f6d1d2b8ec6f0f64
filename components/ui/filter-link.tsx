'use client'

import Link, { useLinkStatus } from 'next/link'
import type { ComponentProps, ReactNode } from 'react'
import { useQuery } from './use-query'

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

function Pending(): ReactNode {
  return useLinkStatus().pending && <PendingBar />
}

/** A link that takes the range, repo and persona along, except where it sets its own. */
export function FilterLink({ href, children, ...props }: ComponentProps<typeof Link> & { href: string }): ReactNode {
  return (
    <Link href={useQuery().carry(href)} prefetch={false} {...props}>
      {children}
      <Pending />
    </Link>
  )
}

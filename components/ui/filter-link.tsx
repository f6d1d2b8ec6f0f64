'use client'

import Link, { useLinkStatus } from 'next/link'
import { useSearchParams } from 'next/navigation'
import type { ComponentProps, ReactNode } from 'react'
import { carryFilter } from '@/domain/links'
import { PendingBar } from './pending-bar'

function Pending(): ReactNode {
  return useLinkStatus().pending && <PendingBar />
}

/** A link that takes the range, repo and persona along, except where it sets its own. */
export function FilterLink({ href, children, ...props }: ComponentProps<typeof Link> & { href: string }): ReactNode {
  return (
    <Link href={carryFilter(href, useSearchParams())} prefetch={false} {...props}>
      {children}
      <Pending />
    </Link>
  )
}

'use client'

import { ListChecks } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import { formatCount, plural } from '@/domain/format'
import type { Unreviewed } from '@/domain/gates/review-queue'
import { links } from '@/domain/links'
import { Key } from '../ui/code'
import { FilterLink } from '../ui/filter-link'
import { useKeys } from './use-keys'

/** Leads to the queue. */
export function QueueOffer({ guards, blocks, allBlocks }: Unreviewed): ReactNode {
  const link = useRef<HTMLAnchorElement>(null)
  useKeys(guards > 0 ? { q: () => link.current?.click() } : {})
  if (guards === 0) return null
  return (
    <section
      aria-label="Review queue"
      className="flex flex-wrap items-center gap-x-3 gap-y-3 rounded-xl border bg-surface px-5 py-3.5"
    >
      <ListChecks size={16} aria-hidden className="shrink-0 text-accent max-sm:hidden" />
      <p className="min-w-0 flex-1 basis-64">
        <span className="font-semibold">{plural(guards, 'guard has', 'guards have')} no false-positive estimate.</span>{' '}
        <span className="text-muted">
          {blocks > 0 &&
            `${guards > 1 ? 'They' : 'It'} made ${formatCount(blocks)} of the guards’ ${plural(allBlocks, 'block')}.`}
        </span>
      </p>
      <FilterLink ref={link} href={links.review({ view: 'queue' })} className="button" aria-keyshortcuts="Q">
        Review the queue <Key>Q</Key>
      </FilterLink>
    </section>
  )
}

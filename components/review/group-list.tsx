'use client'
import { sumBy } from 'es-toolkit'

import { type ReactNode, useState } from 'react'
import { clip } from '@/core/clip'
import type { Params } from '@/domain/filter'
import { formatCount, formatNames, plural } from '@/domain/format'
import { links } from '@/domain/links'
import type { FireGroup, GroupKind } from '@/domain/review/label'
import { Card } from '../ui/card'
import { FilterLink } from '../ui/filter-link'
import { BulkLabel } from './bulk-label'

const TITLES: Record<GroupKind, string> = {
  tool: 'By tool',
  shape: 'By command shape, file type or host',
  reason: 'By reason',
}

interface Props {
  by: GroupKind
  groups: FireGroup[]
  filter: Params
}

function labelsOf({ fires, labelled, wrong }: FireGroup): string {
  if (labelled === 0) return ''
  return wrong === fires ? 'all wrong' : `${formatCount(labelled)} labelled, ${formatCount(wrong)} wrong`
}

/** Groups of fires. Tools can be ticked and labelled together; any other group is labelled by itself. */
export function GroupList({ by, groups, filter }: Props): ReactNode {
  const [ticked, setTicked] = useState<string[]>([])
  const chosen = groups.filter(({ key }) => ticked.includes(key))
  const keys = chosen.map(({ key }) => key)
  const toggle = (key: string): void =>
    setTicked(keys.includes(key) ? keys.filter((each) => each !== key) : [...keys, key])
  const together = by === 'tool' && (
    <div className="flex min-h-8 flex-wrap items-center gap-x-4">
      <BulkLabel
        filter={{ ...filter, tools: keys.join() }}
        fires={sumBy(chosen, ({ fires }) => fires)}
        what={formatNames(keys)}
      />
    </div>
  )
  return (
    <Card
      title={TITLES[by]}
      hint={together && 'Tick one or several to label their fires in one action'}
      action={together}
      flush
    >
      <ul>
        {groups.map((group) => (
          <li key={group.key} className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t px-5 py-2.5">
            <div className="flex min-w-0 flex-1 basis-56 items-center gap-3">
              {together && (
                <input
                  type="checkbox"
                  aria-label={group.key}
                  className="size-4 shrink-0 accent-accent"
                  checked={keys.includes(group.key)}
                  onChange={() => toggle(group.key)}
                />
              )}
              <div className="min-w-0">
                <FilterLink
                  href={links.runs({ verdict: 'fires', ...filter, [by]: group.key })}
                  className="quiet-link wrap-anywhere line-clamp-2 font-medium"
                >
                  {group.key}
                </FilterLink>
                <div className="truncate font-mono text-muted text-xs">{group.example}</div>
              </div>
            </div>
            <span className="text-muted text-xs tabular-nums empty:hidden">{labelsOf(group)}</span>
            {together ? (
              <span className="text-right tabular-nums">{plural(group.fires, 'fire')}</span>
            ) : (
              <BulkLabel filter={{ ...filter, [by]: group.key }} fires={group.fires} what={clip(group.key, 80)} />
            )}
          </li>
        ))}
      </ul>
    </Card>
  )
}

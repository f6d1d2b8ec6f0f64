'use client'

import { Command } from 'cmdk'
import { useRouter, useSearchParams } from 'next/navigation'
import { type ReactNode, useEffect, useState } from 'react'
import { groupBy } from '@/core/group-by'
import { matchesWords, type Shortcut } from '@/domain/gates/shortcut'
import { carryFilter, href } from '@/domain/links'
import { useDashboard } from '../ui/dashboard-context'
import { INNER_SCREENS, screensFor } from './screens'

function screensMatching(search: string, agents: string[]): Shortcut[] {
  return [...screensFor(agents), ...INNER_SCREENS]
    .filter(({ name }) => matchesWords(name, search))
    .map(({ name, path }) => ({
      kind: 'Screens',
      name,
      href: path,
    }))
}

/** Null while the server is being asked. */
function useShortcuts(search: string): Shortcut[] | null {
  const [found, setFound] = useState<{ search: string; shortcuts: Shortcut[] }>()
  useEffect(() => {
    const stale = new AbortController()
    fetch(href('/api/v1/shortcuts', { q: search }), { signal: stale.signal })
      .then((reply) => reply.json())
      .then(
        ({ shortcuts = [] }) => setFound({ search, shortcuts }),
        () => stale.signal.aborted || setFound({ search, shortcuts: [] }),
      )
    return () => stale.abort()
  }, [search])
  const { agents } = useDashboard()
  return found?.search === search ? [...screensMatching(search, agents), ...found.shortcuts] : null
}

export function Palette({ onDone }: { onDone(): void }): ReactNode {
  const router = useRouter()
  const filter = useSearchParams()
  const [search, setSearch] = useState('')
  const [selected, setSelected] = useState('')
  const shortcuts = useShortcuts(search)
  const current = shortcuts?.find((shortcut) => shortcut.href === selected) ?? shortcuts?.[0]
  const jump = (to: string): void => {
    router.push(carryFilter(to, filter))
    onDone()
  }
  return (
    // With its default tabIndex, the dialog would give it the focus in place of the input.
    <Command
      tabIndex={undefined}
      label="Jump to"
      shouldFilter={false}
      loop
      value={current?.href ?? ''}
      onValueChange={setSelected}
    >
      <Command.Input
        value={search}
        onValueChange={setSearch}
        placeholder="A gate, repo, persona or session"
        className="w-full border-b px-4 py-3.5 outline-none"
      />
      <Command.List className="h-80 overflow-y-auto p-2">
        {shortcuts && <Command.Empty className="p-6 text-center text-muted">Nothing has that name.</Command.Empty>}
        {[...groupBy(shortcuts ?? [], (shortcut) => shortcut.kind)].map(([kind, group]) => (
          <Command.Group key={kind} heading={<span className="block px-2 pt-2 pb-1 text-muted text-xs">{kind}</span>}>
            {group.map((shortcut) => (
              <Command.Item
                key={shortcut.href}
                value={shortcut.href}
                onSelect={jump}
                className="flex cursor-pointer justify-between gap-4 rounded-md px-2 py-1.5 aria-selected:bg-accent/10"
              >
                <span className="truncate">{shortcut.name}</span>
                <span className="max-w-1/2 shrink-0 truncate text-muted">{shortcut.detail}</span>
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command>
  )
}

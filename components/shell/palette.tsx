'use client'

import { Command } from 'cmdk'
import { Search } from 'lucide-react'
import { useRouter, useSearchParams } from 'next/navigation'
import { type ReactNode, useEffect, useState } from 'react'
import { groupBy } from '@/core/group-by'
import { matchesWords, type Shortcut } from '@/domain/gates/shortcut'
import { carryFilter, href } from '@/domain/links'
import { useDashboard } from '../ui/dashboard-context'
import { Modal } from '../ui/modal'
import { sendJson } from '../ui/use-send'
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

interface Found {
  shortcuts: Shortcut[]
  /** Why only screens were searched. */
  error?: string
}

/** Null while the server is being asked. */
function useShortcuts(search: string): Found | null {
  const [found, setFound] = useState<Found & { search: string }>()
  useEffect(() => {
    let isStale = false
    sendJson<Found>(href('/api/v1/shortcuts', { q: search }), undefined, 'GET')
      .catch((failure: Error): Found => ({ shortcuts: [], error: failure.message }))
      .then((reply) => isStale || setFound({ ...reply, search }))
    return () => {
      isStale = true
    }
  }, [search])
  const { agents } = useDashboard()
  if (found?.search !== search) return null
  return { shortcuts: [...screensMatching(search, agents), ...found.shortcuts], error: found.error }
}

function Palette({ onDone }: { onDone(): void }): ReactNode {
  const router = useRouter()
  const filter = useSearchParams()
  const [search, setSearch] = useState('')
  const [selected, setSelected] = useState('')
  const [isEntered, setEntered] = useState(false)
  const { shortcuts, error } = useShortcuts(search) ?? {}
  const current = shortcuts?.find((shortcut) => shortcut.href === selected) ?? shortcuts?.[0]
  const jump = (to: string): void => {
    router.push(carryFilter(to, filter))
    onDone()
  }
  // An Enter that came before the results goes to the first of them.
  useEffect(() => {
    if (!isEntered || !shortcuts) return
    setEntered(false)
    if (current) jump(current.href)
  })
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
        onValueChange={(typed) => {
          setSearch(typed)
          setEntered(false)
        }}
        onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && setEntered(!shortcuts)}
        placeholder="A gate, repo, persona or session"
        className="w-full border-b px-4 py-3.5 outline-none"
      />
      {error && (
        <p role="alert" className="border-b px-4 py-2 text-bad">
          {error} Only screens could be searched.
        </p>
      )}
      <Command.List className="h-80 overflow-y-auto p-2">
        {shortcuts && !error && (
          <Command.Empty className="p-6 text-center text-muted">Nothing has that name.</Command.Empty>
        )}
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

export function PaletteButton(): ReactNode {
  const [isOpen, setOpen] = useState(false)
  useEffect(() => {
    const open = (event: KeyboardEvent): void => {
      if (event.key !== 'k' || !(event.metaKey || event.ctrlKey)) return
      event.preventDefault()
      setOpen(true)
    }
    addEventListener('keydown', open)
    return () => removeEventListener('keydown', open)
  }, [])
  return (
    <>
      <button
        type="button"
        aria-keyshortcuts="Control+K Meta+K"
        className="button font-normal text-muted"
        onClick={() => setOpen(true)}
      >
        <Search size={14} aria-hidden />
        Jump to
        <kbd className="ml-3 font-sans text-xs max-md:hidden">Ctrl K</kbd>
      </button>
      {isOpen && (
        <Modal label="Jump to" onClose={() => setOpen(false)}>
          <Palette onDone={() => setOpen(false)} />
        </Modal>
      )}
    </>
  )
}

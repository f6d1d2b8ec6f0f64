'use client'

import { clsx } from 'clsx'
import { LogOut } from 'lucide-react'
import { usePathname } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { useDashboard } from '../ui/dashboard-context'
import { FilterLink } from '../ui/filter-link'
import { TabLink } from '../ui/tabs'
import { Toast } from '../ui/toast'
import { sendJson } from '../ui/use-send'
import { Logo } from './logo'
import { PaletteButton } from './palette'
import { screensFor } from './screens'

function SignOutButton(): ReactNode {
  const [hasFailed, setFailed] = useState(false)
  const signOut = (): Promise<void> =>
    sendJson('/api/v1/session', {}, 'DELETE').then(
      () => location.assign('/'),
      () => setFailed(true),
    )
  return (
    <>
      <button type="button" aria-label="Sign out" title="Sign out" className="button text-muted" onClick={signOut}>
        <LogOut size={14} aria-hidden />
      </button>
      {hasFailed && <Toast>The server could not end this session, so you are still signed in.</Toast>}
    </>
  )
}

export function TopBar({ canSignOut }: { canSignOut: boolean }): ReactNode {
  const pathname = usePathname()
  const screens = screensFor(useDashboard().agents)
  return (
    <header className="border-b bg-surface">
      <a href="#screen" className="button fixed top-2 left-2 z-50 not-focus:sr-only">
        Skip to the screen
      </a>
      <div className="mx-auto flex max-w-7xl flex-wrap items-center gap-x-7 px-4 sm:px-6">
        <FilterLink href="/" className="py-3">
          <Logo />
        </FilterLink>
        <nav
          aria-label="Screens"
          className={clsx(
            'order-last -mb-px grid w-full sm:flex lg:order-none lg:w-auto',
            screens.length > 8 ? 'grid-cols-5 sm:gap-3 xl:gap-5' : 'grid-cols-4 sm:gap-5',
          )}
        >
          {screens.map(({ name, path, below }) => (
            <TabLink
              key={path}
              name={name}
              href={path}
              isCurrent={
                pathname === path ||
                pathname.startsWith(`${path}/`) ||
                !!below?.some((start) => pathname.startsWith(start))
              }
              className="text-center sm:py-3 lg:py-4"
            />
          ))}
        </nav>
        <div className="ml-auto flex gap-2">
          <PaletteButton />
          {canSignOut && <SignOutButton />}
        </div>
      </div>
    </header>
  )
}

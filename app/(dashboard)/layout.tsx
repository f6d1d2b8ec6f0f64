import { NuqsAdapter } from 'nuqs/adapters/next/app'
import type { ReactNode } from 'react'
import { ImportNotice } from '@/components/shell/import-notice'
import { LiveRefresh } from '@/components/shell/live-refresh'
import { QueryProvider } from '@/components/shell/query-provider'
import { TopBar } from '@/components/shell/top-bar'
import { DashboardProvider } from '@/components/ui/dashboard-context'
import { FilterLink } from '@/components/ui/filter-link'
import { dayOf } from '@/domain/days'
import { allAgents, allPersonas, allRepos } from '@/server/read/runs/places'
import { importMark } from '@/server/read/sessions/sessions'
import { isDemo } from '@/server/store/config'
import { database } from '@/server/store/database/database'

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const db = database()
  const revision = await db.revision()
  const repos = (await allRepos(db)).map((repo) => repo.name)
  const personas = await allPersonas(db)
  const agents = await allAgents(db)
  return (
    <DashboardProvider value={{ zone: db.zone, today: dayOf(Date.now(), db.zone), repos, personas, agents }}>
      <NuqsAdapter>
        <QueryProvider>
          {isDemo() && (
            <aside className="bg-accent/10 px-4 py-1.5 text-center font-medium text-accent text-xs">
              This is a demo. The studio and all its data are made up.
            </aside>
          )}
          <TopBar canSignOut={!isDemo()} />
          <LiveRefresh revision={revision} />
          <ImportNotice mark={await importMark(db, Date.now())} />
          {/* As tall as the window, so that what arrives late moves no footer that is in view. */}
          <main id="screen" className="mx-auto flex min-h-screen max-w-7xl flex-col gap-5 px-4 pt-7 pb-8 sm:px-6">
            {children}
          </main>
          <footer className="pb-10 text-center text-muted text-xs">
            <FilterLink href="/glossary" className="quiet-link">
              What the words mean
            </FilterLink>
          </footer>
        </QueryProvider>
      </NuqsAdapter>
    </DashboardProvider>
  )
}

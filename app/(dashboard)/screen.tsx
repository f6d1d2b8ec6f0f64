import { headers } from 'next/headers'
import type { ReactNode } from 'react'
import { DeadEnd } from '@/components/ui/empty-state'
import { screenQuery } from '@/components/ui/list-page'
import { UserError } from '@/core/user-error'
import { type Day, dayOf } from '@/domain/days'
import { type CountFilter, type Filter, type Params, parseFilter } from '@/domain/filter'
import { REDRAW_HEADER } from '@/server/edges/access/browser-script'
import { type Database, database, type Store } from '@/server/store/database/database'
import { forRedraw } from '@/server/store/runs/remember-awhile'
import { unknownPlace } from './unknown-place'

export interface ScreenContext<Path = Record<string, never>> {
  db: Database
  filter: Filter
  /** The query string. */
  query: Params
  /** The dynamic parts of the path, decoded. */
  path: Path
  now: number
  today: Day
}

/** What a part of a screen reads its figures from. */
export interface Scope {
  db: Store
  filter: CountFilter
}

interface PageProps {
  params: Promise<Record<string, string>>
  searchParams: Promise<Record<string, string | string[] | undefined>>
}

/** A page that is handed the database and the parsed filter, and that explains a bad address. */
export function screen<Path = Record<string, never>>(render: (context: ScreenContext<Path>) => Promise<ReactNode>) {
  return async function Screen({ params, searchParams }: PageProps): Promise<ReactNode> {
    const asked = await headers()
    // Turning a list's page is a redraw too, but loading that address afresh is not.
    const isPageTurn = 'list' in (await searchParams) && !asked.get('accept')?.includes('text/html')
    const isRedraw = asked.has(REDRAW_HEADER) || isPageTurn
    const db = isRedraw ? forRedraw(database()) : database()
    const now = Date.now()
    const today = dayOf(now, db.zone)
    const query = Object.fromEntries(
      Object.entries(await searchParams).map(([name, value]) => [name, [value].flat().at(-1)]),
    )
    const path = Object.fromEntries(
      Object.entries((await params) ?? {}).map(([name, value]) => [name, decodeURIComponent(value)]),
    ) as Path
    Object.assign(screenQuery(), query)
    try {
      const filter = parseFilter(query, today)
      return (await unknownPlace(db, filter)) ?? (await render({ db, filter, query, path, now, today }))
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      return (
        <DeadEnd title="This address has a mistake">
          <p>{error.message}</p>
        </DeadEnd>
      )
    }
  }
}

'use client'

import { mapValues } from 'es-toolkit'
import { usePathname, useSearchParams } from 'next/navigation'
import { debounce, parseAsString, useQueryStates } from 'nuqs'
import { type ReactNode, useEffect, useMemo, useState, useTransition } from 'react'
import type { Params } from '@/domain/filter'
import { carryFilter } from '@/domain/links'
import { PendingBar } from '../ui/filter-link'
import { QUERY_NAMES, QueryContext, type QueryState } from '../ui/use-query'

const PARSERS = Object.fromEntries(QUERY_NAMES.map((name) => [name, parseAsString]))
const TYPED = { history: 'replace', limitUrlUpdates: debounce(200) } as const

/** The one owner of the query string, so that every control, link and download agrees on it at once. */
export function QueryProvider({ children }: { children: ReactNode }): ReactNode {
  const [isPending, startTransition] = useTransition()
  const [chosen, choose] = useQueryStates(PARSERS, { history: 'push', shallow: false, startTransition })
  const address = useSearchParams()

  // nuqs reads the address of a new screen only after that has been drawn once.
  const pathname = usePathname()
  const [drawn, setDrawn] = useState(pathname)
  useEffect(() => setDrawn(pathname), [pathname])
  const isCurrent = drawn === pathname

  const state = useMemo((): QueryState => {
    const query: Params = {
      ...Object.fromEntries(address),
      ...(isCurrent && mapValues(chosen, (value) => value ?? undefined)),
    }
    return {
      query,
      change: (changes, { typed } = {}) =>
        void choose(
          mapValues({ cursor: undefined, page: undefined, ...changes }, (value) => value || null),
          typed ? TYPED : {},
        ),
      carry: (link) => carryFilter(link, { get: (name) => query[name] ?? null }),
      isPending,
    }
  }, [address, chosen, choose, isCurrent, isPending])

  return (
    <QueryContext value={state}>
      {children}
      {isPending && <PendingBar />}
    </QueryContext>
  )
}

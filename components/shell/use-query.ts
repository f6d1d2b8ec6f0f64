import { usePathname, useRouter, useSearchParams } from 'next/navigation'
import { useOptimistic, useTransition } from 'react'
import type { Params } from '@/domain/filter'
import { href } from '@/domain/links'

export interface QueryState {
  query: Params
  /** Changes some of the query string, and goes back to the first page of any list. */
  change(changes: Params, options?: { replace?: boolean }): void
  isPending: boolean
}

export function useQuery(): QueryState {
  const router = useRouter()
  const pathname = usePathname()
  const [query, showQuery] = useOptimistic<Params>(Object.fromEntries(useSearchParams()))
  const [isPending, startTransition] = useTransition()
  const change: QueryState['change'] = (changes, { replace = false } = {}) =>
    startTransition(() => {
      const next = { ...query, cursor: undefined, ...changes }
      showQuery(next)
      router[replace ? 'replace' : 'push'](href(pathname, next), { scroll: false })
    })
  return { query, change, isPending }
}

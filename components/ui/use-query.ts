import { createContext, use } from 'react'
import type { Params } from '@/domain/filter'

/** The names in a query string that a control may change. */
export const QUERY_NAMES = [
  ...(['from', 'to', 'days', 'repo', 'persona', 'agent'] as const),
  ...(['q', 'verdict', 'gateId', 'gate', 'archived', 'label', 'tool', 'tools', 'fault', 'flaw'] as const),
  ...(['reason', 'shape', 'note', 'noted', 'version', 'session', 'enforced'] as const),
  ...(['week', 'a', 'b', 'among', 'cursor'] as const),
  ...(['list', 'sort', 'find', 'page'] as const),
]
export type QueryName = (typeof QUERY_NAMES)[number]

export interface QueryState {
  /** The query string as the owner last set it, even while the screen for it is still on its way. */
  query: Params
  /**
   * Changes some of it, and goes back to the first page of any list. An empty value removes its name. What is `typed`
   * reaches the address after a pause, and adds no step to the browser's history.
   */
  change(changes: Partial<Record<QueryName, string | undefined>>, options?: { typed?: boolean }): void
  /** Adds the range, repo, persona and agent to a link. */
  carry(link: string): string
  isPending: boolean
}

export const QueryContext = createContext<QueryState>({
  query: {},
  change: () => {},
  carry: (link) => link,
  isPending: false,
})

/** A control draws itself from `query`, and keeps no copy of its value. */
export function useQuery(): QueryState {
  return use(QueryContext)
}

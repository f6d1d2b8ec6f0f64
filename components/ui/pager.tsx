import type { ReactNode } from 'react'
import type { Params } from '@/domain/filter'
import { href } from '@/domain/links'
import { FilterLink } from './filter-link'

/** The foot of a list that the server pages by cursor, newest first. */
export function Pager({ path, query, next }: { path: string; query: Params; next: string | null }): ReactNode {
  if (!next && !query.cursor) return null
  return (
    <nav aria-label="Pages" className="flex justify-end gap-2 border-t px-5 py-3">
      {query.cursor && (
        <FilterLink href={href(path, { ...query, cursor: undefined })} className="button">
          Newest
        </FilterLink>
      )}
      {next && (
        <FilterLink href={href(path, { ...query, cursor: next })} className="button">
          Older
        </FilterLink>
      )}
    </nav>
  )
}

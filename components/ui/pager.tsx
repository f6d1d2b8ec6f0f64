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

interface Props {
  page: number
  pages: number
  hrefOf(page: number): string
}

/** The foot of a timeline that runs over several pages. */
export function PageSteps({ page, pages, hrefOf }: Props): ReactNode {
  if (pages === 1) return null
  const moves = { Start: 1, Earlier: page - 1, Later: page + 1, End: pages }
  return (
    <nav aria-label="Pages" className="flex flex-wrap items-center gap-2 border-t px-5 py-3">
      <span className="mr-auto text-muted tabular-nums">
        Page {page} of {pages}
      </span>
      {Object.entries(moves)
        .filter(([, to]) => to !== page && to >= 1 && to <= pages)
        .map(([label, to]) => (
          <FilterLink key={label} href={hrefOf(to)} className="button">
            {label}
          </FilterLink>
        ))}
    </nav>
  )
}

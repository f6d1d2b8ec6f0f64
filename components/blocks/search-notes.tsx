import type { ReactNode } from 'react'
import { isPass, VERDICTS } from '@/core/vocabulary'
import type { Params, RunFilter } from '@/domain/filter'
import { href } from '@/domain/links'
import { CardNote } from '../ui/card'
import { FilterLink } from '../ui/filter-link'
import { Time } from '../ui/time'

/** Said wherever a search did not read everything, whether or not it found something. */
export function PartlySearched({ until, query }: { until: number; query: Params }): ReactNode {
  return (
    <p role="note" className="border-t bg-sunken px-5 py-2.5 text-xs">
      There may be more. Up to <Time at={until} />, only the start of some runs was searched.{' '}
      <FilterLink href={href('/blocks', { ...query, cursor: undefined, deep: 'true' })} className="link font-medium">
        Search all of their text
      </FilterLink>
    </p>
  )
}

export function NoRuns({ filter: { search, verdicts = VERDICTS } }: { filter: RunFilter }): ReactNode {
  if (search === undefined) return <CardNote>No run matches. Try a longer range, or clear a filter.</CardNote>
  return (
    <CardNote>
      No run matches in what was tried or in what the gate said, as they are stored.{' '}
      {verdicts.some(isPass) && 'The text of an old pass may have expired. '}
      Try a longer range, or clear a filter.
    </CardNote>
  )
}

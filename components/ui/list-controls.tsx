'use client'

import { type ChangeEvent, type ReactNode, useState } from 'react'
import { formatCount } from '@/domain/format'
import type { ListState } from './list-page'
import { useQuery } from './use-query'

type Changes = { sort?: string; find?: string; page?: string }

/** A list's order and words as the owner last set them, and a way to change them. */
export function useList({ list }: ListState) {
  const { query, change } = useQuery()
  const { sort, find } = query.list === list ? query : ({} as Changes)
  // Any cursor is another list's, and stays.
  const set = (changes: Changes, typed = false): void =>
    change({ list, sort, find, cursor: query.cursor, ...changes }, { typed })
  return { sort, find, set }
}

/** The address leaves out the spaces around a search's words, which its box must keep while they are `typed`. */
export function useSearchBox(words: string, setWords: (words: string) => void) {
  const [typed, setTyped] = useState('')
  const onChange = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    setTyped(target.value)
    setWords(target.value.trim())
  }
  return { typed, box: { value: typed.trim() === words ? typed : words, onChange } }
}

/** Above a list that runs over several pages. */
export function FindBox({ state, label }: { state: ListState; label: string }): ReactNode {
  const { find = '', set } = useList(state)
  const { typed, box } = useSearchBox(find, (words) => set({ find: words }, true))
  if (state.total <= state.size && !find && !typed) return null
  return (
    <div className="px-5 pb-3">
      <input type="search" aria-label={label} placeholder={label} className="field w-full max-w-72" {...box} />
    </div>
  )
}

/** The foot of a list that runs over several pages. */
export function ListPager({ state }: { state: ListState }): ReactNode {
  const { set } = useList(state)
  const { list, page, size, matching, total, find } = state
  if (total <= size && !find) return null
  const last = Math.min(matching, page * size)
  const shown = matching === 0 ? 'None' : `${formatCount((page - 1) * size + 1)}–${formatCount(last)}`
  const among = matching > 0 && matching < total ? `${formatCount(matching)} found among ` : ''
  const step = (label: string, to: number, isPossible: boolean): ReactNode => (
    <button type="button" className="button" disabled={!isPossible} onClick={() => set({ page: String(to) })}>
      {label}
    </button>
  )
  return (
    <nav aria-label={`Pages of ${list}`} className="flex items-center gap-2 border-t px-5 py-3">
      <span role="status" className="mr-auto text-muted text-xs tabular-nums">
        {`${shown} of ${among}${formatCount(total)}`}
      </span>
      {step('Previous', page - 1, page > 1)}
      {step('Next', page + 1, last < matching)}
    </nav>
  )
}

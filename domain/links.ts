import { type DayRange, isoDate } from './days'
import type { Params } from './filter'

/** `false` writes a name with no value, which keeps the screen's own filter from being carried along. */
export type Query = Record<string, string | number | false | null | undefined>

export function href(path: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === null || value === undefined || value === '' ? [] : [[name, value === false ? '' : String(value)]],
  )
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path
}

const CARRIED = [['from', 'to', 'days'], ['repo'], ['persona'], ['agent']]

/** Adds the current range, repo, persona and agent to a link, except where it sets its own. Setting one empty clears it. */
export function carryFilter(link: string, current: Pick<URLSearchParams, 'get'>): string {
  const { pathname, searchParams, hash } = new URL(link, 'http://localhost')
  const unset = CARRIED.filter((names) => !names.some((name) => searchParams.has(name))).flat()
  const carried = Object.fromEntries(unset.map((name) => [name, current.get(name)]))
  return href(pathname, { ...Object.fromEntries(searchParams), ...carried }) + hash
}

/** For a figure that was counted over every repo, persona and agent, whatever the screen is filtered by. */
export const EVERYWHERE = { repo: false, persona: false, agent: false } as const

export function rangeParams({ from, to }: DayRange): Params {
  return { days: undefined, from: isoDate(from), to: isoDate(to) }
}

export const links = {
  gate: (id: number, query?: Query): string => href(`/gates/${id}`, query),
  /** Lists blocks and halts unless `verdict` says otherwise: verdicts joined by commas, `fires` or `all`. */
  runs: (query?: Query): string => href('/blocks', query),
  run: (id: string, query?: Query): string => href(`/runs/${encodeURIComponent(id)}`, query),
  session: (key: string, query?: Query): string => href(`/sessions/${encodeURIComponent(key)}`, query),
  review: (query?: Query): string => href('/review', query),
}

import { cache } from 'react'
import type { Params } from '@/domain/filter'
import { matchesWords } from '@/domain/gates/shortcut'

// A wide fleet has hundreds of rows in every list, so the server sends a page of each. The query string holds the state
// of the one list that the owner last touched: `?list=gates&sort=-runs&find=push&page=2`.

/** The query string of the screen that is being drawn. `screen` fills it in. */
export const screenQuery = cache((): Params => ({}))

/** For each column that sorts, a row's value. Rows with none go last. */
export type Orders<Row> = Record<string, (row: Row) => string | number | null | undefined>

export interface ListState {
  list: string
  /** A column's name, after a minus if it descends. */
  sort?: string
  find?: string
  page: number
  size: number
  /** How many rows there are, and how many of them hold the words to find. */
  total: number
  matching: number
  sortable: string[]
}

export interface ListPage<Row> {
  rows: Row[]
  state: ListState
}

interface Options<Row> {
  size?: number
  orders?: Orders<Row>
  /** What the owner finds a row by. */
  textOf?(row: Row): string
}

const TEXT_ORDER = new Intl.Collator('en', { numeric: true })

function sorted<Row>(rows: readonly Row[], orders: Orders<Row>, sort = ''): readonly Row[] {
  const name = sort.replace(/^-/, '')
  const keyOf = Object.hasOwn(orders, name) && orders[name]
  if (!keyOf) return rows
  const direction = name === sort ? 1 : -1
  return rows.toSorted((one, other) => {
    const [a, b] = [keyOf(one) ?? null, keyOf(other) ?? null]
    if (a === null || b === null) return Number(a === null) - Number(b === null)
    return direction * (typeof a === 'number' ? a - Number(b) : TEXT_ORDER.compare(a, String(b)))
  })
}

/** `all` comes in the order in which it shows until the owner sorts it. A page past the end is the last. */
export function pageOf<Row>(
  list: string,
  all: readonly Row[],
  { size = 50, orders = {}, textOf }: Options<Row> = {},
): ListPage<Row> {
  const query = screenQuery()
  const { sort, find, page: asked } = query.list === list ? query : ({} as Params)
  const matching = find && textOf ? all.filter((row) => matchesWords(textOf(row), find)) : all
  const page = Math.max(1, Math.min(Math.floor(Number(asked)) || 1, Math.ceil(matching.length / size)))
  return {
    rows: sorted(matching, orders, sort).slice((page - 1) * size, page * size),
    state: {
      list,
      sort,
      find,
      page,
      size,
      total: all.length,
      matching: matching.length,
      sortable: Object.keys(orders),
    },
  }
}

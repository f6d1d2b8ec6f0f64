import type { Day } from '@/domain/days'
import { type ExportColumns, type FlatRow, flatten } from '@/domain/exports/columns'
import { type CountFilter, type Params, parseFilter, parseRunFilter } from '@/domain/filter'
import type { RouteContext } from '../http/route'

/** `query` is that of the screen that shows the table. */
export type ExportRequest = Pick<RouteContext<unknown>, 'db' | 'query' | 'today' | 'now'>

export interface ExportTable {
  columns: string[]
  batches(request: ExportRequest): AsyncGenerator<FlatRow[], void>
}

/** A table of any length. Each batch must be quick to read: nothing else is served meanwhile. */
export function pagedTable<Row>(
  columns: ExportColumns<Row>,
  read: (request: ExportRequest) => AsyncIterable<readonly Row[]>,
): ExportTable {
  return {
    columns: Object.keys(columns),
    async *batches(request) {
      for await (const rows of read(request)) yield rows.map((row) => flatten(columns, row))
    },
  }
}

/** A table that is short enough to read at once. */
export function wholeTable<Row>(
  columns: ExportColumns<Row>,
  read: (request: ExportRequest) => Promise<readonly Row[]>,
): ExportTable {
  return pagedTable(columns, async function* (request) {
    yield await read(request)
  })
}

/** The range, repo, persona and gate. A table of rates is never narrowed by verdict, which would make them all 100%. */
export function parseGateFilter(query: Params, today: Day): CountFilter {
  const { gate, gateIds } = parseRunFilter(query, today)
  return { ...parseFilter(query, today), gate, gateIds }
}

import type { Day } from '@/domain/days'
import { type CountFilter, type Params, parseFilter, parseRunFilter } from '@/domain/filter'

/** The range, repo, persona and gate. A table of rates is never narrowed by verdict, which would make them all 100%. */
export function parseGateFilter(query: Params, today: Day): CountFilter {
  const { gate, gateIds } = parseRunFilter(query, today)
  return { ...parseFilter(query, today), gate, gateIds }
}

import type { RecordedPage } from '@/core/wire/replay'
import { callApi } from '@/hooks-client/api/api'
import type { Destination } from '@/hooks-client/api/destination'

export interface RunQuery {
  gate: string
  event?: string | undefined
  repo?: string | undefined
  from?: string | undefined
  to?: string | undefined
  /** Only fires labelled right or wrong, of any age. */
  labelled?: boolean
}

const PAGE_SIZE = 200

/** A gate's newest `limit` runs with their inputs, oldest first. `next` is set where older ones were left out. */
export async function recordedRuns(server: Destination, query: RunQuery, limit: number): Promise<RecordedPage> {
  const all: RecordedPage = { gates: [], runs: [], next: null }
  do {
    const params = { ...query, cursor: all.next, limit: Math.min(PAGE_SIZE, limit - all.runs.length) }
    const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, String(value)]] : []))
    const page = await callApi<RecordedPage>(server, `/api/v1/replays/inputs?${new URLSearchParams(given)}`)
    all.gates = page.gates
    all.runs.push(...page.runs)
    all.next = page.next
  } while (all.next && all.runs.length < limit)
  all.runs.reverse()
  return all
}

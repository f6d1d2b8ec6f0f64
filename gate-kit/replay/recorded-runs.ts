import { uniqBy } from 'es-toolkit'
import { agent } from '@/core/agents'
import { CALL_SOURCES, type RecordedPage, type RecordedRun } from '@/core/wire/replay'
import { callApi } from '@/hooks-client/api/api'
import type { Destination } from '@/hooks-client/api/destination'

export interface Narrowing {
  repo?: string
  from?: string
  to?: string
}

interface RunQuery extends Narrowing {
  gate: string
  event?: string
  /** Only fires labelled right or wrong, of any age. */
  labelled?: boolean
}

const PAGE_SIZE = 200

async function readPage(server: Destination, list: string, params: object): Promise<RecordedPage> {
  const given = Object.entries(params).flatMap(([name, value]) => (value ? [[name, String(value)]] : []))
  return callApi(server, `/api/v1/replays/${list}?${new URLSearchParams(given)}`)
}

/** A gate's newest `limit` runs with their inputs, oldest first. `next` is set where older ones were left out. */
export async function recordedRuns(server: Destination, query: RunQuery, limit: number): Promise<RecordedPage> {
  const all: RecordedPage = { gates: [], runs: [], next: null }
  do {
    const place = { cursor: all.next, limit: Math.min(PAGE_SIZE, limit - all.runs.length) }
    const page = await readPage(server, 'inputs', { ...query, ...place })
    all.gates = page.gates
    all.runs.push(...page.runs)
    all.next = page.next
  } while (all.next && all.runs.length < limit)
  all.runs.reverse()
  return all
}

/** Both lists in one, oldest first, with each run once. */
export function joinRuns(some: RecordedRun[], more: RecordedRun[]): RecordedRun[] {
  return uniqBy([...some, ...more], ({ id }) => id).sort((a, b) => a.startedAt - b.startedAt)
}

/** What set off other gates on an event, or shows in transcripts: each once, and from the source that has it whole. */
export async function recordedCalls(
  server: Destination,
  query: Narrowing & { event: string; matcher: string | null },
  limit: number,
): Promise<Omit<RecordedPage, 'gates'>> {
  const calls = new Map<string, RecordedRun>()
  let next: string | null = null
  for (const source of CALL_SOURCES) {
    do {
      const place = { source, cursor: next, limit: Math.min(PAGE_SIZE, limit) }
      const page: RecordedPage = await readPage(server, 'calls', { ...query, ...place })
      for (const call of page.runs) {
        const key = call.input && (agent.readInput(call.input).callId ?? JSON.stringify(call.input))
        if (!key || calls.has(key)) continue
        if (calls.size === limit) return { runs: joinRuns([...calls.values()], []), next: call.id }
        calls.set(key, call)
      }
      next = page.next
    } while (next)
  }
  return { runs: joinRuns([...calls.values()], []), next }
}

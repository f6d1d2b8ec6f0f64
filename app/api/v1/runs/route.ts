import { pageParamsSchema, parseParams, parseRunFilter } from '@/domain/filter'
import { withIsoTime } from '@/domain/run'
import { route } from '@/server/edges/http/route'
import { runTaskOnBody } from '@/server/edges/workers/run-task'
import { listRuns } from '@/server/read/runs/runs'
import { searchAsAsked } from '@/server/read/runs/search'

export const POST = route('sender', ({ db, request }) => runTaskOnBody('runs', db, request))

export const GET = route('reader', async ({ db, query, today }) => {
  // Whoever asks for blocks must not be given runs that only would have blocked.
  const enforced = query.enforced || (query.verdict ? 'true' : 'any')
  const { filter, partlyUntil } = await searchAsAsked(db, parseRunFilter({ ...query, enforced }, today), query)
  const page = await listRuns(db, filter, parseParams(pageParamsSchema, query))
  const partlySearchedUntil = partlyUntil === null ? undefined : new Date(partlyUntil).toISOString()
  return { ...page, runs: page.runs.map(withIsoTime), partlySearchedUntil }
})

import { pageParamsSchema, parseParams, parseRunFilter } from '@/domain/filter'
import { withIsoTime } from '@/domain/run'
import { route } from '@/server/edges/http/route'
import { runTaskOnBody } from '@/server/edges/workers/run-task'
import { listRuns } from '@/server/read/runs/runs'

export const POST = route('sender', ({ db, request }) => runTaskOnBody('runs', db, request))

export const GET = route('reader', async ({ db, query, today }) => {
  const page = await listRuns(db, parseRunFilter(query, today), parseParams(pageParamsSchema, query))
  return { ...page, runs: page.runs.map(withIsoTime) }
})

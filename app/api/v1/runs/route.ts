import { pageParamsSchema, parseParams, parseRunFilter } from '@/domain/filter'
import { withIsoTime } from '@/domain/run'
import { route } from '@/server/http/route'
import { listRuns } from '@/server/queries/runs'
import { runTaskOnBody } from '@/server/workers/run-task'

export const POST = route('sender', ({ db, request }) => runTaskOnBody('runs', db, request))

export const GET = route('owner', async ({ db, query, today }) => {
  const page = await listRuns(db, parseRunFilter(query, today), parseParams(pageParamsSchema, query))
  return { ...page, runs: page.runs.map(withIsoTime) }
})

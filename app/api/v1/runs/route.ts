import { pageParamsSchema, parseParams, parseRunFilter } from '@/domain/filter'
import { withIsoTime } from '@/domain/run'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'
import { batchSchema, ingestRuns } from '@/server/ingest/ingest-runs'
import { listRuns } from '@/server/queries/runs'

export const POST = route('sender', async ({ db, request }) =>
  ingestRuns(db, (await readJson(request, batchSchema)).runs),
)

export const GET = route('owner', async ({ db, query, today }) => {
  const page = await listRuns(db, parseRunFilter(query, today), parseParams(pageParamsSchema, query))
  return { ...page, runs: page.runs.map(withIsoTime) }
})

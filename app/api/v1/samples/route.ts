import { parseParams } from '@/domain/filter'
import { sampleParamsSchema, sampleRequestSchema } from '@/domain/review/sample'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { runTask, spansManyFires } from '@/server/edges/workers/run-task'
import { readSample } from '@/server/read/review/sample-cards'

export const POST = route('owner', async ({ db, request, query, now, today }) => {
  const { limit, repeats } = parseParams(sampleParamsSchema, query)
  const { filter } = await readJson(request, sampleRequestSchema)
  const id = await runTask('sample', db, { filter, now }, await spansManyFires(db, filter, today))
  return readSample(db, id, limit, repeats)
})

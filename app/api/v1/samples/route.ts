import { parseParams } from '@/domain/filter'
import { cardParamsSchema, sampleRequestSchema } from '@/domain/review/sample'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'
import { readSample } from '@/server/review/sample-cards'
import { runTask, spansManyFires } from '@/server/workers/run-task'

export const POST = route('owner', async ({ db, request, query, now, today }) => {
  const { limit } = parseParams(cardParamsSchema, query)
  const { filter } = await readJson(request, sampleRequestSchema)
  const id = await runTask('sample', db, { filter, now }, await spansManyFires(db, filter, today))
  return readSample(db, id, limit)
})

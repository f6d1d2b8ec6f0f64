import { parseParams } from '@/domain/filter'
import { cardParamsSchema, sampleRequestSchema } from '@/domain/review/sample'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'
import { drawSample } from '@/server/review/draw-sample'
import { readSample } from '@/server/review/sample-cards'

export const POST = route('owner', async ({ db, request, query, now }) => {
  const { limit } = parseParams(cardParamsSchema, query)
  const { filter } = await readJson(request, sampleRequestSchema)
  return readSample(db, await drawSample(db, filter, now), limit)
})

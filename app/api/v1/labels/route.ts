import { parseParams } from '@/domain/filter'
import { labelListParamsSchema, labelRequestSchema } from '@/domain/review/label'
import { readSigned, route } from '@/server/edges/http/route'
import { runTask, spansManyFires } from '@/server/edges/workers/run-task'
import { listLabelActions } from '@/server/read/review/label-actions'
import { filterOfSample } from '@/server/read/review/sample-cards'

export const POST = route('owner', async ({ db, request, now, today }) => {
  const asked = await readSigned(request, labelRequestSchema)
  const reach = asked.repeats && asked.sampleId !== undefined ? await filterOfSample(db, asked.sampleId) : asked.filter
  return runTask('label', db, { request: asked, now }, !!reach && (await spansManyFires(db, reach, today)))
})

export const GET = route('owner', async ({ db, query }) => ({
  labels: await listLabelActions(db, parseParams(labelListParamsSchema, query)),
}))

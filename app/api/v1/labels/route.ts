import { parseParams } from '@/domain/filter'
import { labelListParamsSchema, labelRequestSchema } from '@/domain/review/label'
import { readSigned } from '@/server/http/read-signed'
import { route } from '@/server/http/route'
import { listLabelActions } from '@/server/review/label-actions'
import { runTask, spansManyFires } from '@/server/workers/run-task'

export const POST = route('owner', async ({ db, request, now, today }) => {
  const asked = await readSigned(request, labelRequestSchema)
  return runTask(
    'label',
    db,
    { request: asked, now },
    !!asked.filter && (await spansManyFires(db, asked.filter, today)),
  )
})

export const GET = route('owner', async ({ db, query }) => ({
  labels: await listLabelActions(db, parseParams(labelListParamsSchema, query)),
}))

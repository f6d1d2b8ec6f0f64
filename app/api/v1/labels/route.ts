import { parseParams } from '@/domain/filter'
import { labelListParamsSchema, labelRequestSchema } from '@/domain/review/label'
import { route } from '@/server/http/route'
import { listLabelActions } from '@/server/review/label-actions'
import { labelFires } from '@/server/review/labels'
import { readSigned } from '@/server/review/request'

export const POST = route('owner', async ({ db, request, now }) =>
  labelFires(db, await readSigned(request, labelRequestSchema), now),
)

export const GET = route('owner', async ({ db, query }) => ({
  labels: await listLabelActions(db, parseParams(labelListParamsSchema, query)),
}))

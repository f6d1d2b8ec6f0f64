import { parseParams } from '@/domain/filter'
import { cardParamsSchema } from '@/domain/review/sample'
import { requireId } from '@/server/http/path-id'
import { route } from '@/server/http/route'
import { readSample } from '@/server/review/sample-cards'

export const GET = route<{ id: string }>('owner', ({ db, path, query }) =>
  readSample(db, requireId(path.id, 'sample'), parseParams(cardParamsSchema, query).limit),
)

import { parseParams } from '@/domain/filter'
import { cardParamsSchema } from '@/domain/review/sample'
import { requireId } from '@/server/edges/http/path-id'
import { route } from '@/server/edges/http/route'
import { readSample } from '@/server/read/review/sample-cards'

export const GET = route<{ id: string }>('owner', ({ db, path, query }) =>
  readSample(db, requireId(path.id, 'sample'), parseParams(cardParamsSchema, query).limit),
)

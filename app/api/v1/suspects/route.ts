import { parseParams, parseRunFilter } from '@/domain/filter'
import { cardParamsSchema } from '@/domain/review/sample'
import { route } from '@/server/edges/http/route'
import { listSuspects } from '@/server/read/review/suspects'

export const GET = route('owner', ({ db, query, today }) =>
  listSuspects(db, parseRunFilter(query, today), parseParams(cardParamsSchema, query).limit),
)

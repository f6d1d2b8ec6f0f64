import { comparisonParamsSchema } from '@/domain/compare/comparison'
import { parseFilter, parseParams } from '@/domain/filter'
import { route } from '@/server/edges/http/route'
import { loadComparison } from '@/server/read/compare/load-comparison'

export const GET = route('owner', ({ db, query, today }) =>
  loadComparison(db, parseFilter(query, today), parseParams(comparisonParamsSchema, query)),
)

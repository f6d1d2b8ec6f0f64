import { comparisonParamsSchema } from '@/domain/compare/comparison'
import { parseFilter, parseParams } from '@/domain/filter'
import { loadComparison } from '@/server/compare/load-comparison'
import { route } from '@/server/http/route'

export const GET = route('owner', ({ db, query, today }) =>
  loadComparison(db, parseFilter(query, today), parseParams(comparisonParamsSchema, query)),
)

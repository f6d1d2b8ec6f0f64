import { parseParams } from '@/domain/filter'
import { sampleParamsSchema } from '@/domain/review/sample'
import { requireId } from '@/server/edges/http/path-id'
import { route } from '@/server/edges/http/route'
import { readSample } from '@/server/read/review/sample-cards'

export const GET = route<{ id: string }>('owner', ({ db, path, query }) => {
  const { limit, repeats } = parseParams(sampleParamsSchema, query)
  return readSample(db, requireId(path.id, 'sample'), limit, repeats)
})

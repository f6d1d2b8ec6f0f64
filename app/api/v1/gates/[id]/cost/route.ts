import { parseFilter } from '@/domain/filter'
import { gateCost } from '@/server/cost/gate-cost'
import { found } from '@/server/http/http-error'
import { route } from '@/server/http/route'
import { listGates } from '@/server/queries/gates'
import { requireId } from '@/server/review/request'

export const GET = route<{ id: string }>('owner', async ({ db, path, query, today }) => {
  const filter = { ...parseFilter(query, today), gateIds: [requireId(path.id, 'gate')] }
  return gateCost(db, filter, found((await listGates(db, filter))[0], 'gate'))
})

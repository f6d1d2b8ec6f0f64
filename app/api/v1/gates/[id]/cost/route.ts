import { parseFilter } from '@/domain/filter'
import { gateCost } from '@/server/cost/gate-cost'
import { found } from '@/server/http/http-error'
import { requireId } from '@/server/http/path-id'
import { route } from '@/server/http/route'
import { listGates } from '@/server/queries/gates'

export const GET = route<{ id: string }>('owner', async ({ db, path, query, today }) => {
  const filter = { ...parseFilter(query, today), gateIds: [requireId(path.id, 'gate')] }
  return gateCost(db, filter, found((await listGates(db, filter))[0], 'gate'))
})

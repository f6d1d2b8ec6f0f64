import { parseFilter } from '@/domain/filter'
import { requireId } from '@/server/edges/http/path-id'
import { route } from '@/server/edges/http/route'
import { gateCost } from '@/server/read/cost/gate-cost'
import { listGates } from '@/server/read/gates/list-gates'
import { found } from '@/server/store/http-error'

export const GET = route<{ id: string }>('owner', async ({ db, path, query, today }) => {
  const filter = { ...parseFilter(query, today), gateIds: [requireId(path.id, 'gate')] }
  return gateCost(db, filter, found((await listGates(db, filter))[0], 'gate'))
})

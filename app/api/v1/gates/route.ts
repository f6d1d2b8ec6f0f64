import { parseFilter } from '@/domain/filter'
import { route } from '@/server/http/route'
import { listGates } from '@/server/queries/gates'

export const GET = route('owner', async ({ db, query, today }) => ({
  gates: await listGates(db, parseFilter(query, today)),
}))

import { parseFilter } from '@/domain/filter'
import { route } from '@/server/edges/http/route'
import { listGates } from '@/server/read/gates/list-gates'

export const GET = route('reader', async ({ db, query, today }) => ({
  gates: await listGates(db, parseFilter(query, today)),
}))

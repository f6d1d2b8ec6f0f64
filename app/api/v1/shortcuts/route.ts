import { parseRunFilter } from '@/domain/filter'
import { route } from '@/server/edges/http/route'
import { findShortcuts } from '@/server/read/gates/shortcuts'

export const GET = route('owner', async ({ db, query, today }) => ({
  shortcuts: await findShortcuts(db, parseRunFilter(query, today).search ?? ''),
}))

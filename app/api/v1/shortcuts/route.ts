import { parseRunFilter } from '@/domain/filter'
import { route } from '@/server/http/route'
import { findShortcuts } from '@/server/queries/shortcuts'

export const GET = route('owner', async ({ db, query, today }) => ({
  shortcuts: await findShortcuts(db, parseRunFilter(query, today).search ?? ''),
}))

import { parseFilter } from '@/domain/filter'
import { listFindings } from '@/server/findings/list-findings'
import { route } from '@/server/http/route'

export const GET = route('owner', async ({ db, query, today, now }) => {
  const { open, dismissed } = await listFindings(db, parseFilter(query, today), now)
  return { findings: open, dismissed }
})

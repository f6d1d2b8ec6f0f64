import { parseFilter } from '@/domain/filter'
import { route } from '@/server/edges/http/route'
import { listFindings } from '@/server/read/findings/list-findings'

export const GET = route('reader', async ({ db, query, today, now }) => {
  const { open, dismissed } = await listFindings(db, parseFilter(query, today), now)
  return { findings: open, dismissed }
})

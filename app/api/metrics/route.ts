import { route } from '@/server/edges/http/route'
import { readMetrics } from '@/server/edges/metrics/metrics'

export const GET = route('owner', async ({ db, now }) => {
  const { type, text } = await readMetrics(db, now)
  return new Response(text, { headers: { 'content-type': type } })
})

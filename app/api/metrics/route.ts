import { route } from '@/server/http/route'
import { readMetrics } from '@/server/metrics/metrics'

export const GET = route('owner', async ({ db, now }) => {
  const { type, text } = await readMetrics(db, now)
  return new Response(text, { headers: { 'content-type': type } })
})

import { parseFilter } from '@/domain/filter'
import { lossReportSchema } from '@/hooks-client/protocol/losses'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'
import { listLosses, recordLosses } from '@/server/losses/losses'

export const POST = route('sender', async ({ db, request, now }) => {
  await recordLosses(db, await readJson(request, lossReportSchema), now)
  return {}
})

export const GET = route('owner', async ({ db, query, today }) => {
  const losses = await listLosses(db, parseFilter(query, today))
  return { losses: losses.map((loss) => ({ ...loss, lastAt: new Date(loss.lastAt).toISOString() })) }
})

import { lossReportSchema } from '@/core/wire/losses'
import { parseFilter } from '@/domain/filter'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { listLosses, recordLosses } from '@/server/store/losses'

export const POST = route('sender', async ({ db, request, now }) => {
  await recordLosses(db, await readJson(request, lossReportSchema), now)
})

export const GET = route('owner', async ({ db, query, today }) => {
  const losses = await listLosses(db, parseFilter(query, today))
  return { losses: losses.map((loss) => ({ ...loss, lastAt: new Date(loss.lastAt).toISOString() })) }
})

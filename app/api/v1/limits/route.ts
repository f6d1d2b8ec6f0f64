import { limitsSchema } from '@/domain/review/standing'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { readLimits, saveLimits } from '@/server/store/review/limits'

export const GET = route('owner', ({ db }) => readLimits(db))

export const PUT = route('owner', async ({ db, request, now }) => {
  const limits = await readJson(request, limitsSchema)
  await saveLimits(db, limits, now)
  return limits
})

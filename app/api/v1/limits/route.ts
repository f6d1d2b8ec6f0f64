import { limitsSchema } from '@/domain/review/standing'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'
import { readLimits, saveLimits } from '@/server/review/limits'

export const GET = route('owner', ({ db }) => readLimits(db))

export const PUT = route('owner', async ({ db, request }) => {
  const limits = await readJson(request, limitsSchema)
  await saveLimits(db, limits)
  return limits
})

import { parseFilter, parseParams } from '@/domain/filter'
import { flagListParamsSchema, flagRequestSchema } from '@/domain/flags/flag'
import { raiseFlag } from '@/server/actions/flags/raise-flag'
import { readSigned, route } from '@/server/edges/http/route'
import { withFlagSteps } from '@/server/read/findings/commands'
import { flagsWithin } from '@/server/read/flags/flags'

export const POST = route('owner', async ({ db, request, now }) =>
  raiseFlag(db, await readSigned(request, flagRequestSchema), now),
)

export const GET = route('reader', async ({ db, query, today, now }) => {
  const { gateId, status } = parseParams(flagListParamsSchema, query)
  const gateIds = gateId === undefined ? undefined : [gateId]
  const flags = await flagsWithin(db, { ...parseFilter(query, today), gateIds }, status)
  return { flags: await withFlagSteps(db, flags, now) }
})

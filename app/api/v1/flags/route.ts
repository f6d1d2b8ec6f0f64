import { parseFilter, parseParams } from '@/domain/filter'
import { flagListParamsSchema, flagRequestSchema } from '@/domain/flags/flag'
import { raiseFlag } from '@/server/actions/flags/raise-flag'
import { readSigned, route } from '@/server/edges/http/route'
import { flagsWithin } from '@/server/read/flags/flags'

export const POST = route('owner', async ({ db, request, now }) =>
  raiseFlag(db, await readSigned(request, flagRequestSchema), now),
)

export const GET = route('reader', async ({ db, query, today }) => {
  const { gateId, status } = parseParams(flagListParamsSchema, query)
  const gateIds = gateId === undefined ? undefined : [gateId]
  return { flags: await flagsWithin(db, { ...parseFilter(query, today), gateIds }, status) }
})

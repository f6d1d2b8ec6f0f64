import { parseParams } from '@/domain/filter'
import { flagListParamsSchema, flagRequestSchema } from '@/domain/flags/flag'
import { raiseFlag } from '@/server/actions/flags/raise-flag'
import { readSigned, route } from '@/server/edges/http/route'
import { listFlags } from '@/server/read/flags/flags'

export const POST = route('owner', async ({ db, request, now }) =>
  raiseFlag(db, await readSigned(request, flagRequestSchema), now),
)

export const GET = route('owner', async ({ db, query }) => {
  const { gateId, status } = parseParams(flagListParamsSchema, query)
  return { flags: await listFlags(db, { gateIds: gateId === undefined ? undefined : [gateId], status }) }
})

import { parseParams } from '@/domain/filter'
import { flagListParamsSchema, flagRequestSchema } from '@/domain/review/flag'
import { listFlags } from '@/server/flags/flags'
import { raiseFlag } from '@/server/flags/raise-flag'
import { readSigned } from '@/server/http/read-signed'
import { route } from '@/server/http/route'

export const POST = route('owner', async ({ db, request, now }) =>
  raiseFlag(db, await readSigned(request, flagRequestSchema), now),
)

export const GET = route('owner', async ({ db, query }) => {
  const { gateId, status } = parseParams(flagListParamsSchema, query)
  return { flags: await listFlags(db, { gateIds: gateId === undefined ? undefined : [gateId], status }) }
})

import { parseParams } from '@/domain/filter'
import { replayReportSchema } from '@/hooks-client/protocol/replay'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'
import { listReplays, replayListParamsSchema, storeReplay } from '@/server/replays/replays'

export const POST = route('owner', async ({ db, request, now }) =>
  storeReplay(db, await readJson(request, replayReportSchema), now),
)

export const GET = route('owner', async ({ db, query }) => ({
  replays: await listReplays(db, parseParams(replayListParamsSchema, query).gateId),
}))

import { replayReportSchema } from '@/core/wire/replay'
import { parseParams } from '@/domain/filter'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { storeReplay } from '@/server/ingest/store-replay'
import { listReplays, replayListParamsSchema } from '@/server/read/replay/replays'

export const POST = route('owner', async ({ db, request, now }) =>
  storeReplay(db, await readJson(request, replayReportSchema), now),
)

export const GET = route('owner', async ({ db, query }) => ({
  replays: await listReplays(db, parseParams(replayListParamsSchema, query).gateId),
}))

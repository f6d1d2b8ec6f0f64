import { scriptReportSchema } from '@/core/wire/scripts'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { storeScripts } from '@/server/ingest/store-scripts'

export const POST = route('sender', async ({ db, request }) =>
  storeScripts(db, await readJson(request, scriptReportSchema)),
)

import { outcomeBatchSchema } from '@/domain/compare/outcome'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { recordOutcomes } from '@/server/ingest/record-outcomes'

export const POST = route('sender', async ({ db, request, now }) =>
  recordOutcomes(db, (await readJson(request, outcomeBatchSchema)).outcomes, now),
)

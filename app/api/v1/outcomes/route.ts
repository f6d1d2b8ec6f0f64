import { outcomeBatchSchema } from '@/domain/compare/outcome'
import { recordOutcomes } from '@/server/compare/record-outcomes'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'

export const POST = route('sender', async ({ db, request, now }) =>
  recordOutcomes(db, (await readJson(request, outcomeBatchSchema)).outcomes, now),
)

import { testReportSchema } from '@/core/wire/gate-tests'
import { parseFilter } from '@/domain/filter'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { storeTests } from '@/server/ingest/store-tests'
import { testStatuses } from '@/server/read/gate-tests/statuses'
import { allGates } from '@/server/store/gates'

export const POST = route('sender', async ({ db, request, now }) =>
  storeTests(db, await readJson(request, testReportSchema), now),
)

export const GET = route('owner', async ({ db, query, today }) => ({
  gates: await testStatuses(db, await allGates(db), parseFilter(query, today)),
}))

import { parseFilter } from '@/domain/filter'
import { testReportSchema } from '@/hooks-client/protocol/gate-tests'
import { testStatuses } from '@/server/gate-tests/statuses'
import { storeTests } from '@/server/gate-tests/store-tests'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'
import { allGates } from '@/server/queries/gates'

export const POST = route('sender', async ({ db, request, now }) =>
  storeTests(db, await readJson(request, testReportSchema), now),
)

export const GET = route('owner', async ({ db, query, today }) => ({
  gates: await testStatuses(db, await allGates(db), parseFilter(query, today)),
}))

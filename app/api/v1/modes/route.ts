import { modeReportSchema } from '@/core/wire/modes'
import { parseFilter } from '@/domain/filter'
import { withIsoTimes } from '@/domain/modes/period'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { storeModes } from '@/server/ingest/store-modes'
import { listPeriods } from '@/server/read/modes/periods'

export const POST = route('sender', async ({ db, request }) => {
  await storeModes(db, await readJson(request, modeReportSchema))
})

export const GET = route('reader', async ({ db, query, today }) => ({
  periods: (await listPeriods(db, parseFilter(query, today))).map(withIsoTimes),
}))

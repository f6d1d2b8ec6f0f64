import { parseFilter } from '@/domain/filter'
import { dismissalSchema, dismissFinding, findingKeySchema, restoreFinding } from '@/server/actions/findings/dismiss'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'

export const POST = route('owner', async ({ db, request, query, today, now }) => {
  await dismissFinding(db, parseFilter(query, today), await readJson(request, dismissalSchema), now)
})

export const DELETE = route('owner', async ({ db, request, query, today, now }) => {
  await restoreFinding(db, parseFilter(query, today), (await readJson(request, findingKeySchema)).key, now)
})

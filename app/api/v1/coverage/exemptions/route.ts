import { endExemption, exemptionKeySchema, exemptionSchema, exemptRepo } from '@/server/actions/coverage/exemptions'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'

export const POST = route('owner', async ({ db, request, now }) => {
  await exemptRepo(db, await readJson(request, exemptionSchema), now)
})

export const DELETE = route('owner', async ({ db, request }) => {
  await endExemption(db, await readJson(request, exemptionKeySchema))
})

import { endExemption, exemptionKeySchema, exemptionSchema, exemptRepo } from '@/server/coverage/exemptions'
import { readJson } from '@/server/http/body'
import { route } from '@/server/http/route'

export const POST = route('owner', async ({ db, request, now }) => {
  await exemptRepo(db, await readJson(request, exemptionSchema), now)
  return {}
})

export const DELETE = route('owner', async ({ db, request }) => {
  await endExemption(db, await readJson(request, exemptionKeySchema))
  return {}
})

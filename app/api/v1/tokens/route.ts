import { createToken, listTokens, newTokenSchema } from '@/server/edges/access/limited-tokens'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'

export const GET = route('owner', async ({ db }) => ({ tokens: await listTokens(db) }))

export const POST = route('owner', async ({ db, request, now }) => {
  const asked = await readJson(request, newTokenSchema)
  return { ...asked, token: await createToken(db, asked, now) }
})

import { createSendToken, listSendTokens, newTokenSchema } from '@/server/edges/access/send-tokens'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'

export const GET = route('owner', async ({ db }) => ({ tokens: await listSendTokens(db) }))

export const POST = route('owner', async ({ db, request, now }) => {
  const { name } = await readJson(request, newTokenSchema)
  return { name, token: await createSendToken(db, name, now) }
})

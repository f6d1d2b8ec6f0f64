import { revokeSendToken } from '@/server/edges/access/send-tokens'
import { route } from '@/server/edges/http/route'

export const DELETE = route<{ name: string }>('owner', async ({ db, path }) => {
  await revokeSendToken(db, path.name)
  return { revoked: path.name }
})

import { revokeSendToken } from '@/server/access/send-tokens'
import { route } from '@/server/http/route'

export const DELETE = route<{ name: string }>('owner', async ({ db, path }) => {
  await revokeSendToken(db, path.name)
  return { revoked: path.name }
})

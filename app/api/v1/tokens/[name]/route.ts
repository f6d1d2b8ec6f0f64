import { revokeToken } from '@/server/edges/access/limited-tokens'
import { route } from '@/server/edges/http/route'

export const DELETE = route<{ name: string }>('owner', async ({ db, path }) => {
  await revokeToken(db, path.name)
  return { revoked: path.name }
})

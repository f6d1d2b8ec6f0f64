import { route } from '@/server/edges/http/route'

export const GET = route('owner', async ({ db }) => ({ revision: await db.revision() }))

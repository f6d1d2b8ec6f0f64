import { route } from '@/server/http/route'

export const GET = route('owner', async ({ db }) => ({ revision: await db.revision() }))

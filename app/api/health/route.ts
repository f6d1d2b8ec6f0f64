import { database } from '@/server/database/database'

export const dynamic = 'force-dynamic'

export async function GET(): Promise<Response> {
  const isReady = await database()
    .revision()
    .then(
      () => true,
      () => false,
    )
  return Response.json({ status: isReady ? 'ready' : 'no database' }, { status: isReady ? 200 : 503 })
}

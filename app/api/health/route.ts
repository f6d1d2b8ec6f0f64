import { canIngest } from '@/server/edges/workers/run-task'
import { database } from '@/server/store/database/database'

export const dynamic = 'force-dynamic'

async function readStatus(): Promise<string> {
  try {
    await database().revision()
  } catch {
    return 'no database'
  }
  return (await canIngest()) ? 'ready' : 'cannot store data'
}

export async function GET(): Promise<Response> {
  const status = await readStatus()
  return Response.json({ status }, { status: status === 'ready' ? 200 : 503 })
}

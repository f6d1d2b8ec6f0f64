import { database } from '@/server/database/database'
import { canIngest } from '@/server/workers/run-task'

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

import { parseFilter, parseParams } from '@/domain/filter'
import { cardParamsSchema, type QueueReply, queueRequestSchema } from '@/domain/review/sample'
import { readJson } from '@/server/edges/http/body'
import { route } from '@/server/edges/http/route'
import { runTask, spansManyFires } from '@/server/edges/workers/run-task'
import { readQueue } from '@/server/read/review/queue'

export const POST = route('owner', async ({ db, request, query, now, today }): Promise<QueueReply> => {
  const { limit } = parseParams(cardParamsSchema, query)
  const { filter: params } = await readJson(request, queueRequestSchema)
  const draw = async (gateId: number): Promise<number> => {
    const filter = { ...params, gateId: String(gateId) }
    return runTask('sample', db, { filter, now }, await spansManyFires(db, filter, today))
  }
  return { cards: await readQueue(db, parseFilter(params, today), limit, draw) }
})

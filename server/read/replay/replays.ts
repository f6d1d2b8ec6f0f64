import { z } from 'zod'
import { idParam } from '@/domain/request-fields'
import { REPLAYS_KEPT, type Replay } from '@/domain/run'
import type { Store } from '@/server/store/database/database'
import { handlerIdsOf } from '@/server/store/gates'

export const replayListParamsSchema = z.object({ gateId: idParam })

/** A gate's replays, newest first. */
export async function listReplays(db: Store, gateId: number): Promise<Replay[]> {
  const where = { handlerId: { in: await handlerIdsOf(db, gateId) } }
  const rows = await db.prisma.replay.findMany({ where, orderBy: { id: 'desc' }, take: REPLAYS_KEPT })
  return rows.map(({ id, ranAt, report }) => ({ ...JSON.parse(report), id, gateId, ranAt }))
}

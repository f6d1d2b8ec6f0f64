import { z } from 'zod'
import type { Replay } from '@/domain/replay'
import { idParam } from '@/domain/request-fields'
import type { ReplayReport } from '@/hooks-client/protocol/replay'
import { sanitizeValue } from '@/hooks-client/protocol/sanitize'
import type { Database, Store } from '../database/database'
import { withoutForgottenText } from '../forget/admit'
import { handlerIdsOf } from '../gates/find-gate'
import { HttpError } from '../http/http-error'

export const replayListParamsSchema = z.object({ gateId: idParam })

const REPLAYS_KEPT = 10

export function storeReplay(
  db: Database,
  { gateId, flips, ...counts }: ReplayReport,
  now: number,
): Promise<{ id: number }> {
  const sanitized = { ...sanitizeValue(counts), flips: flips.map((flip) => sanitizeValue(flip)) }
  return db.write(async (tx) => {
    const report = JSON.stringify(await withoutForgottenText(tx, sanitized))
    const handlerId = (await handlerIdsOf(tx, gateId)).at(-1)
    if (handlerId === undefined) throw new HttpError(404, `gateId: there is no gate ${gateId}`)
    const { id } = await tx.prisma.replay.create({ data: { handlerId, ranAt: now, report } })
    const old = await tx.prisma.replay.findFirst({ where: { handlerId }, orderBy: { id: 'desc' }, skip: REPLAYS_KEPT })
    if (old) await tx.prisma.replay.deleteMany({ where: { handlerId, id: { lte: old.id } } })
    return { id }
  })
}

/** A gate's replays, newest first. */
export async function listReplays(db: Store, gateId: number): Promise<Replay[]> {
  const where = { handlerId: { in: await handlerIdsOf(db, gateId) } }
  const rows = await db.prisma.replay.findMany({ where, orderBy: { id: 'desc' }, take: REPLAYS_KEPT })
  return rows.map(({ id, ranAt, report }) => ({ ...JSON.parse(report), id, gateId, ranAt }))
}

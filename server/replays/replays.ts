import type { Replay } from '@/domain/replay'
import type { ReplayReport } from '@/hooks-client/protocol/replay'
import { sanitizeValue } from '@/hooks-client/protocol/sanitize'
import type { Database, Store } from '../database/database'
import { HttpError } from '../http/http-error'

const REPLAYS_KEPT = 10

async function handlersOf(db: Store, gateId: number): Promise<number[]> {
  return (await db.prisma.handler.findMany({ where: { gateId }, orderBy: { id: 'desc' } })).map(({ id }) => id)
}

export function storeReplay(
  db: Database,
  { gateId, flips, ...counts }: ReplayReport,
  now: number,
): Promise<{ id: number }> {
  const report = JSON.stringify({ ...sanitizeValue(counts), flips: flips.map((flip) => sanitizeValue(flip)) })
  return db.write(async (tx) => {
    const [handlerId] = await handlersOf(tx, gateId)
    if (handlerId === undefined) throw new HttpError(404, `gateId: there is no gate ${gateId}`)
    const { id } = await tx.prisma.replay.create({ data: { handlerId, ranAt: now, report } })
    const old = await tx.prisma.replay.findFirst({ where: { handlerId }, orderBy: { id: 'desc' }, skip: REPLAYS_KEPT })
    if (old) await tx.prisma.replay.deleteMany({ where: { handlerId, id: { lte: old.id } } })
    return { id }
  })
}

/** A gate's replays, newest first. */
export async function listReplays(db: Store, gateId: number): Promise<Replay[]> {
  const where = { handlerId: { in: await handlersOf(db, gateId) } }
  const rows = await db.prisma.replay.findMany({ where, orderBy: { id: 'desc' }, take: REPLAYS_KEPT })
  return rows.map(({ id, ranAt, report }) => ({ ...JSON.parse(report), id, gateId, ranAt }))
}

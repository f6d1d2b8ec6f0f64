import sql from 'sql-template-tag'
import { disproves } from '@/domain/review/flag'
import type { Store } from '../database/database'
import { listFlags } from './flags'

interface Action {
  id: number
  label: string
  by: string
  at: number
}

/** Reopens the fixed flags that an action's wrong labels disprove, and gives their ids. */
export async function reopenFlags(tx: Store, { id: actionId, label, by, at }: Action): Promise<number[]> {
  if (label !== 'wrong') return []
  const fires = await tx.rows<{ gateId: number; version: string; startedAt: number }>(sql`
    SELECT h."gateId", s."version", MAX(f."startedAt") AS "startedAt"
    FROM "LabelEntry" e JOIN "Fire" f ON f."runSeq" = e."runSeq"
      JOIN "Series" s ON s."id" = f."seriesId" JOIN "Handler" h ON h."id" = s."handlerId"
    WHERE e."actionId" = ${actionId} AND e."label" IS NOT NULL GROUP BY 1, 2 ORDER BY 3 DESC`)
  const reopened: number[] = []
  for (const flag of await listFlags(tx, { gateIds: fires.map(({ gateId }) => gateId), status: 'fixed' })) {
    const fire = fires.find((each) => each.gateId === flag.gateId && disproves(flag, each))
    if (!fire || flag.changedAt > at) continue
    const note = 'A fire since the fix was labelled wrong.'
    await tx.prisma.flagEvent.create({
      data: { flagId: flag.id, status: 'open', by, at, note, version: fire.version, actionId },
    })
    reopened.push(flag.id)
  }
  return reopened
}

/** Takes back what an undone action reopened, unless a later wrong label would have reopened it too. */
export async function undoReopening(tx: Store, actionId: number): Promise<void> {
  const { count } = await tx.prisma.flagEvent.deleteMany({ where: { actionId } })
  if (count === 0) return
  const where = { id: { gt: actionId }, label: 'wrong', undoneAt: null }
  for (const action of await tx.prisma.labelAction.findMany({ where, orderBy: { id: 'asc' } }))
    await reopenFlags(tx, action)
}

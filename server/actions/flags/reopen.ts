import { disproves } from '@/domain/flags/flag'
import { listFlags } from '@/server/read/flags/flags'
import type { Store } from '@/server/store/database/database'
import { eb } from '@/server/store/database/expressions'

interface Action {
  id: number
  label: string
  by: string
  at: number
}

/** Reopens the fixed flags that an action's wrong labels disprove, and gives their ids. */
export async function reopenFlags(tx: Store, { id: actionId, label, by, at }: Action): Promise<number[]> {
  if (label !== 'wrong') return []
  const fires = await tx.sql
    .selectFrom('LabelEntry')
    .innerJoin('Fire as f', 'f.runSeq', 'LabelEntry.runSeq')
    .innerJoin('Series as s', 's.id', 'f.seriesId')
    .innerJoin('Handler as h', 'h.id', 's.handlerId')
    .select(['h.gateId', 's.version', eb.fn.max('f.startedAt').as('startedAt')])
    .where('LabelEntry.actionId', '=', actionId)
    .where('LabelEntry.label', 'is not', null)
    .groupBy(['h.gateId', 's.version'])
    .orderBy('startedAt', 'desc')
    .execute()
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

import { disproves } from '@/domain/flags/flag'
import { listFlags } from '@/server/read/flags/flags'
import type { Store } from '@/server/store/database/database'
import { eb, subquery } from '@/server/store/database/expressions'
import { IS_ENFORCED } from '@/server/store/runs/series-filter'

/** Opens each fixed flag that a wrong label disproves, as the labels stand now. Gives the acts that did so, by flag. */
async function settleFlags(tx: Store): Promise<Map<number, number>> {
  // A reopening that the owner has not yet answered is decided afresh, so that it follows a corrected label.
  const latest = subquery('FlagEvent').select(eb.fn.max('FlagEvent.id').as('id')).groupBy('flagId')
  await tx.sql.deleteFrom('FlagEvent').where('actionId', 'is not', null).where('id', 'in', latest).execute()
  const reopened = new Map<number, number>()
  for (const flag of await listFlags(tx, { status: 'fixed' })) {
    const fires = await tx.sql
      .selectFrom('Fire as f')
      .innerJoin('LabelAction', 'LabelAction.id', 'f.actionId')
      .innerJoin('Series as s', 's.id', 'f.seriesId')
      .innerJoin('Handler as h', 'h.id', 's.handlerId')
      .select(['LabelAction.id as actionId', 'LabelAction.by', 'LabelAction.at', 's.version'])
      .select(eb.fn.max('f.startedAt').as('startedAt'))
      .where('f.label', '=', 'wrong')
      .where(IS_ENFORCED)
      .where('f.startedAt', '>=', Math.min(flag.changedAt, flag.changes[0]?.at ?? flag.changedAt))
      .where('h.gateId', '=', flag.gateId)
      .where('LabelAction.at', '>=', flag.changedAt)
      .groupBy(['LabelAction.id', 'LabelAction.by', 'LabelAction.at', 's.version'])
      .orderBy('LabelAction.id')
      .orderBy('startedAt', 'desc')
      .execute()
    const fire = fires.find((each) => disproves(flag, each))
    if (!fire) continue
    const { actionId, by, at, version } = fire
    const note = 'A fire since the fix was labelled wrong.'
    await tx.prisma.flagEvent.create({ data: { flagId: flag.id, status: 'open', by, at, note, version, actionId } })
    reopened.set(flag.id, actionId)
  }
  return reopened
}

/** Call it after any act of labelling. Gives the ids of the flags that this one reopened. */
export async function reopenFlags(tx: Store, action: { id: number }): Promise<number[]> {
  return [...(await settleFlags(tx))].flatMap(([flagId, actionId]) => (actionId === action.id ? flagId : []))
}

/** Takes back what an undone action reopened, unless another wrong label reopens it too. */
export async function undoReopening(tx: Store, actionId: number): Promise<void> {
  await tx.prisma.flagEvent.deleteMany({ where: { actionId } })
  await settleFlags(tx)
}

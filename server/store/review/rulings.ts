import type { Store } from '../database/database'
import { col, eb, listOf, subquery } from '../database/expressions'
import { insertRows } from '../database/insert'
import { applyEntries, changeFires, enrolFires } from './fires'
import { IS_UNLABELLED, repeatsOf } from './repeats'

const OWN_FIRE = subquery('Fire').where('Fire.runSeq', '=', col('LabelAction.runSeq'))

const FIXED_SINCE = OWN_FIRE.innerJoin('Series', 'Series.id', 'Fire.seriesId')
  .innerJoin('Handler', 'Handler.id', 'Series.handlerId')
  .innerJoin('Flag', 'Flag.gateId', 'Handler.gateId')
  .innerJoin('FlagEvent', 'FlagEvent.flagId', 'Flag.id')
  .select('Flag.id')
  .where('Flag.kind', '=', 'too-strict')
  .where('FlagEvent.status', '=', 'fixed')
  .where('FlagEvent.at', '>', col('LabelAction.at'))

/**
 * Whether a row of "LabelAction" stands for later fires. It does while its own fire has its label. A `wrong` also ends
 * when its gate is marked as fixed, so that a relapse comes before the owner and can reopen the flag.
 */
export const STANDS = eb('LabelAction.picked', '=', 'ruling')
  .and('LabelAction.id', '=', OWN_FIRE.select('actionId'))
  .and(eb('LabelAction.label', '<>', 'wrong').or(eb.not(eb.exists(FIXED_SINCE))))

interface NewFire {
  id: string
  subject: string
  reason: string | null
}

/** Labels those of these fires that repeat one whose judgement stands. */
export async function applyRulings(tx: Store, fires: readonly NewFire[]): Promise<void> {
  if (fires.length === 0) return
  const rulings = await tx.sql
    .selectFrom('LabelAction')
    .innerJoin('Run as r', 'r.seq', 'LabelAction.runSeq')
    .select(['LabelAction.id as actionId', 'LabelAction.label', 'r.seq', 'r.subject', 'r.reason'])
    .where(STANDS)
    .orderBy('LabelAction.id', 'desc')
    .execute()
  for (const { actionId, label, seq, subject, reason } of rulings) {
    const ids = fires.flatMap((fire) => (fire.subject === subject && fire.reason === reason ? fire.id : []))
    if (ids.length === 0) continue
    const repeats = await repeatsOf(tx, seq, eb('r.id', 'in', listOf(tx, ids)).and(IS_UNLABELLED))
    if (!repeats?.length) continue
    const seqs = repeats.map((repeat) => repeat.seq)
    await changeFires(tx, seqs, async (these) => {
      await enrolFires(tx, seqs)
      await insertRows(
        tx,
        'LabelEntry',
        seqs.map((runSeq) => ({ runSeq, actionId, label, sampled: false })),
      )
      await applyEntries(tx, these)
    })
    await tx.prisma.labelAction.update({ where: { id: actionId }, data: { fires: { increment: seqs.length } } })
  }
}

import type { Store } from '../database/database'
import { col, eb, listOf, subquery } from '../database/expressions'
import { insertRows } from '../database/insert'
import { applyEntries, changeFires, enrolFires } from './fires'
import { IS_UNLABELLED, repeatsOf } from './repeats'

/** Whether a row of "LabelAction" stands for later fires. It does only while its own fire still has its label. */
export const STANDS = eb('LabelAction.picked', '=', 'ruling').and(
  'LabelAction.id',
  '=',
  subquery('Fire').select('actionId').where('Fire.runSeq', '=', col('LabelAction.runSeq')),
)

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

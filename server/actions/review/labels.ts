import { maskText } from '@/core/masking/mask'
import { dayOf } from '@/domain/days'
import { type LabelReply, type LabelRequest, WITH_REPEATS } from '@/domain/review/label'
import type { Database, Store } from '@/server/store/database/database'
import { allOf, type Condition, eb, listOf, subquery } from '@/server/store/database/expressions'
import { insertRows } from '@/server/store/database/insert'
import { found } from '@/server/store/http-error'
import { applyEntries, changeFires, enrolFires } from '@/server/store/review/fires'
import { reopenFlags, undoReopening } from '../flags/reopen'
import { pickFires } from './pick-fires'

/** Labels all the fires that a request names, or none. */
export function labelFires(db: Database, request: LabelRequest & { by: string }, now: number): Promise<LabelReply> {
  return db.write(async (tx) => {
    const { picked, seqs, sampled, withdrawn, filter } = await pickFires(tx, request, dayOf(now, tx.zone))
    const { label, by, note } = request
    const action = await tx.prisma.labelAction.create({
      data: {
        label,
        picked,
        by: maskText(by),
        at: now,
        note: note ? maskText(note) : null,
        filter: filter && JSON.stringify(filter, (_, value) => (typeof value === 'string' ? maskText(value) : value)),
        fires: seqs.length,
        runSeq: seqs[0] as number,
      },
    })
    const enter = (runSeqs: number[], given: string | null, inSample: Condition, among?: Condition) => {
      const entries = subquery('Fire')
        .select([
          'runSeq',
          eb.cast(eb.val(action.id), 'integer').as('actionId'),
          eb.val(given).as('label'),
          eb.parens(inSample).as('sampled'),
        ])
        .where(allOf([eb('Fire.runSeq', 'in', listOf(tx, runSeqs)), among]))
      return tx.sql
        .insertInto('LabelEntry')
        .columns(['runSeq', 'actionId', 'label', 'sampled'])
        .expression(entries)
        .onConflict((row) => row.doNothing())
        .execute()
    }
    await changeFires(tx, [...seqs, ...withdrawn], async (these) => {
      await enrolFires(tx, seqs)
      await enter(seqs, label, sampled)
      await enter(withdrawn, null, eb.lit(false), eb('Fire.label', '<>', ''))
      await applyEntries(tx, these)
    })
    return { id: action.id, labelled: seqs.length, reopened: await reopenFlags(tx, action) }
  }, 'review')
}

/** Marks the fires that an undone card leaves unlabelled, which would otherwise be gaps in their sample's order. */
async function keepPlaces(tx: Store, actionId: number, seqs: number[]): Promise<void> {
  const bare = await tx.sql
    .selectFrom('Fire')
    .select('runSeq')
    .where('runSeq', 'in', listOf(tx, seqs))
    .where('label', '=', '')
    .execute()
  await insertRows(
    tx,
    'LabelEntry',
    bare.map(({ runSeq }) => ({ runSeq, actionId, label: null, sampled: false })),
  )
}

/** Leaves everything as if the action had never been taken, whatever came after it. */
export function undoLabels(db: Database, actionId: number, now: number): Promise<void> {
  return db.write(async (tx) => {
    const { undoneAt, picked } = found(await tx.prisma.labelAction.findUnique({ where: { id: actionId } }), 'label')
    if (undoneAt !== null) return
    const entries = await tx.sql.deleteFrom('LabelEntry').where('actionId', '=', actionId).returning('runSeq').execute()
    const seqs = entries.map(({ runSeq }) => runSeq)
    await changeFires(tx, seqs, (these) => applyEntries(tx, these))
    if (WITH_REPEATS.some((each) => each === picked)) await keepPlaces(tx, actionId, seqs)
    await tx.prisma.labelAction.update({ where: { id: actionId }, data: { undoneAt: now } })
    await undoReopening(tx, actionId)
  }, 'review')
}

/** Later fires are asked about again. The labels that it gave stay, until it is undone. */
export function withdrawRuling(db: Database, id: number): Promise<void> {
  return db.write(async ({ prisma }) => {
    const where = { id, picked: { in: [...WITH_REPEATS] } }
    found(await prisma.labelAction.findFirst({ where }), 'ruling')
    await prisma.labelAction.update({ where: { id }, data: { picked: 'repeats' } })
  }, 'review')
}

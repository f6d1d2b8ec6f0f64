import { isFire } from '@/core/vocabulary'
import { dayOf } from '@/domain/days'
import type { Store } from '../database/database'
import { col, eb, listOf, subquery } from '../database/expressions'
import { replacing, upsertRows } from '../database/insert'
import { applyEntries, changeFires, countFires } from './fires'

/** A run that another row has replaced. One that was changed in place, or deleted, is given by its `seq` alone. */
export interface RunMove {
  from: number
  to: number
}

/** Where the new run has a row of its own already, the old run's gives way. */
async function repoint(tx: Store, { from, to }: RunMove): Promise<void> {
  const { fire, labelEntry, flagExample, labelAction, suggestion } = tx.prisma
  const [old, heir] = [{ runSeq: from }, { runSeq: to }]
  const actionIds = (await labelEntry.findMany({ where: heir })).map(({ actionId }) => actionId)
  const flagIds = (await flagExample.findMany({ where: heir })).map(({ flagId }) => flagId)
  if (await fire.findUnique({ where: heir })) await fire.deleteMany({ where: old })
  if (await suggestion.findUnique({ where: heir })) await suggestion.deleteMany({ where: old })
  await labelEntry.deleteMany({ where: { ...old, actionId: { in: actionIds } } })
  await flagExample.deleteMany({ where: { ...old, flagId: { in: flagIds } } })
  const move = { where: old, data: heir }
  await fire.updateMany(move)
  await labelEntry.updateMany(move)
  await flagExample.updateMany(move)
  await labelAction.updateMany(move)
  await suggestion.updateMany(move)
}

type FireRow = { runSeq: number; seriesId: number; startedAt: number; rank: number }

function writeFires(tx: Store, fires: readonly FireRow[]): Promise<unknown> {
  const rows = fires.map(({ runSeq, seriesId, startedAt, rank }) => {
    return { runSeq, seriesId, startedAt, rank, day: dayOf(startedAt, tx.zone) }
  })
  return upsertRows(tx, 'Fire', rows, ['runSeq'], replacing('Fire', 'seriesId', 'startedAt', 'day'))
}

/** Call it after changing, replacing or deleting rows of "Run", so that labels and flags stay with them. */
export async function followRuns(tx: Store, changed: readonly (RunMove | number)[]): Promise<void> {
  if (changed.length === 0) return
  const moves = changed.map((run) => (typeof run === 'number' ? { from: run, to: run } : run))
  const froms = moves.map(({ from }) => from)
  const sources = listOf(tx, froms)
  const heldIn = (table: 'Fire' | 'FlagExample' | 'Suggestion') =>
    tx.sql.selectFrom(table).select('runSeq').where('runSeq', 'in', sources)
  const held = await heldIn('Fire').union(heldIn('FlagExample')).union(heldIn('Suggestion')).execute()
  const heldSeqs = new Set(held.map(({ runSeq }) => runSeq))
  const relevant = moves.filter(({ from }) => heldSeqs.has(from))
  if (relevant.length === 0) return
  const seqs = relevant.flatMap(({ from, to }) => [from, to])
  await changeFires(tx, seqs, async (these) => {
    for (const move of relevant) if (move.from !== move.to) await repoint(tx, move)
    const now = await tx.sql
      .selectFrom('Fire')
      .leftJoin('Run as r', 'r.seq', 'runSeq')
      .leftJoin('Series as s', 's.id', 'r.seriesId')
      .select(['runSeq', 'rank', col('r.seriesId').as('seriesId'), col('r.startedAt').as('startedAt'), 's.verdict'])
      .where(these)
      .execute()
    const stillFires = ({ verdict }: (typeof now)[number]): boolean => verdict !== null && isFire(verdict)
    const gone = now.filter((fire) => !stillFires(fire)).map(({ runSeq }) => runSeq)
    for (const table of ['Fire', 'LabelEntry'] as const)
      await tx.sql.deleteFrom(table).where('runSeq', 'in', listOf(tx, gone)).execute()
    await writeFires(tx, now.filter(stillFires))
    await applyEntries(tx, these)
  })
  await tx.sql
    .deleteFrom('Suggestion')
    .where('runSeq', 'in', sources)
    .where('runSeq', 'not in', subquery('Run').select('seq').where('seq', 'in', sources))
    .execute()
}

/** Counts the labels afresh, in the store's time zone. */
export async function recountFires(tx: Store): Promise<void> {
  await writeFires(tx, await tx.sql.selectFrom('Fire').select(['runSeq', 'seriesId', 'startedAt', 'rank']).execute())
  await tx.prisma.fireCount.deleteMany()
  await countFires(tx, eb.lit(true), 1)
}

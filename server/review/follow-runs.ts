import sql, { raw } from 'sql-template-tag'
import { dayOf } from '@/domain/days'
import { isFire, type Verdict } from '@/hooks-client/protocol/vocabulary'
import { insertRows, listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { applyEntries, changeFires, countFires } from './fires'

/** A run that was changed in place or deleted (`to` is `from`), or replaced by another row. */
export interface RunMove {
  from: number
  to: number
}

/** Each table that names a run, and when one of its rows would clash with a row named `other` of the new run. */
const HOLDERS = {
  Fire: 'true',
  LabelEntry: 'other."actionId" = "LabelEntry"."actionId"',
  FlagExample: 'other."flagId" = "FlagExample"."flagId"',
  LabelAction: 'false',
}

async function repoint(tx: Store, { from, to }: RunMove): Promise<void> {
  for (const [name, clash] of Object.entries(HOLDERS)) {
    const table = raw(`"${name}"`)
    await tx.execute(sql`
      UPDATE ${table} SET "runSeq" = ${to}
      WHERE "runSeq" = ${from} AND NOT EXISTS (SELECT 1 FROM ${table} other WHERE other."runSeq" = ${to} AND ${raw(clash)})`)
    await tx.execute(sql`DELETE FROM ${table} WHERE "runSeq" = ${from}`)
  }
}

type Place = { runSeq: number; seriesId: number; startedAt: number; rank: number }

function placeFires(tx: Store, fires: readonly Place[]): Promise<unknown> {
  const rows = fires.map(({ runSeq, seriesId, startedAt, rank }) => {
    return { runSeq, seriesId, startedAt, rank, day: dayOf(startedAt, tx.zone) }
  })
  const tail = sql`ON CONFLICT ("runSeq") DO UPDATE SET
    "seriesId" = excluded."seriesId", "startedAt" = excluded."startedAt", "day" = excluded."day"`
  return insertRows(tx, 'Fire', rows, { tail })
}

/** Call it after changing, replacing or deleting rows of "Run", so that labels and flags stay with them. */
export async function followRuns(tx: Store, moves: readonly RunMove[]): Promise<void> {
  if (moves.length === 0) return
  const sources = listOf(
    tx,
    moves.map(({ from }) => from),
  )
  const held = await tx.rows<{ runSeq: number }>(sql`
    SELECT "runSeq" FROM "Fire" WHERE "runSeq" IN ${sources} UNION SELECT "runSeq" FROM "FlagExample" WHERE "runSeq" IN ${sources}`)
  const heldSeqs = new Set(held.map(({ runSeq }) => runSeq))
  const relevant = moves.filter(({ from }) => heldSeqs.has(from))
  if (relevant.length === 0) return
  const seqs = relevant.flatMap(({ from, to }) => [from, to])
  await changeFires(tx, seqs, async (these) => {
    for (const move of relevant) if (move.from !== move.to) await repoint(tx, move)
    const now = await tx.rows<Place & { verdict: Verdict | null }>(sql`
      SELECT "runSeq", "rank", r."seriesId", r."startedAt", s."verdict"
      FROM "Fire" LEFT JOIN "Run" r ON r."seq" = "runSeq" LEFT JOIN "Series" s ON s."id" = r."seriesId" WHERE ${these}`)
    const stillFires = ({ verdict }: (typeof now)[number]): boolean => verdict !== null && isFire(verdict)
    const gone = now.filter((fire) => !stillFires(fire)).map(({ runSeq }) => runSeq)
    await tx.execute(sql`DELETE FROM "Fire" WHERE "runSeq" IN ${listOf(tx, gone)}`)
    await tx.execute(sql`DELETE FROM "LabelEntry" WHERE "runSeq" IN ${listOf(tx, gone)}`)
    await placeFires(tx, now.filter(stillFires))
    await applyEntries(tx, these)
  })
}

/** Counts the labels afresh, in the store's time zone. */
export async function recountFires(tx: Store): Promise<void> {
  await placeFires(tx, await tx.rows<Place>(sql`SELECT "runSeq", "seriesId", "startedAt", "rank" FROM "Fire"`))
  await tx.execute(sql`DELETE FROM "FireCount"`)
  await countFires(tx, sql`true`, 1)
}

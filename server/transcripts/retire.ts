import sql, { type Sql } from 'sql-template-tag'
import { listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { followRuns, type RunMove } from '../review/follow-runs'
import { type Count, removeFromRollups } from '../rollups/rollups'
import { type Facets, resolveSeries, type SeriesIds } from '../rollups/series'

type Counted = Facets & Omit<Count, 'series'>

/** Deletes runs, and takes them from the rollups. Retention sweeps up their inputs. */
export async function removeRuns(tx: Store, seqs: Sql): Promise<void> {
  const counted = await tx.rows<Counted>(sql`
    SELECT s.*, r."startedAt", r."durationMs", r."injectedChars"
    FROM "Run" r JOIN "Series" s ON s."id" = r."seriesId" WHERE r."seq" IN ${seqs}`)
  const series = await resolveSeries(tx, counted)
  await removeFromRollups(
    tx,
    counted.map((run, i) => ({ ...run, series: series[i] as SeriesIds })),
  )
  await tx.execute(sql`DELETE FROM "Run" WHERE "seq" IN ${seqs}`)
}

/** Removes records in favour of their twins, which inherit their labels and flags. */
export async function retireRecords(tx: Store, moves: RunMove[]): Promise<void> {
  if (moves.length === 0) return
  const seqs = listOf(
    tx,
    moves.map(({ from }) => from),
  )
  await removeRuns(tx, seqs)
  await followRuns(tx, moves)
  const held = await tx.rows<{ runSeq: number }>(sql`SELECT "runSeq" FROM "Workaround" WHERE "runSeq" IN ${seqs}`)
  for (const { from, to } of moves.filter(({ from }) => held.some(({ runSeq }) => runSeq === from))) {
    await tx.execute(sql`UPDATE "Workaround" SET "runSeq" = ${to} WHERE "runSeq" = ${from}`)
  }
}

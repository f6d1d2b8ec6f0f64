import sql from 'sql-template-tag'
import { dayOf } from '@/domain/days'
import { encodeDuration } from '@/domain/durations'
import { insertRows } from '../database/bulk'
import type { Store } from '../database/database'
import type { SeriesIds } from './series'

/** Runs to add to the rollups, or to take from them. */
export interface Count {
  series: SeriesIds
  startedAt: number
  durationMs: number | null
  injectedChars: number
  /** One, unless these are estimated runs, which have no rows of their own. */
  runs?: number
}

type Cell = { seriesId: number; day: number; runs: number; totalMs: number; injectedChars: number; durations: string }

function cellsOf(counts: readonly Count[], zone: string): Cell[] {
  const cells = new Map<number, Cell>()
  for (const { series, startedAt, durationMs, injectedChars, runs = 1 } of counts) {
    const day = dayOf(startedAt, zone)
    const duration = durationMs === null ? '' : encodeDuration(durationMs)
    for (const seriesId of series) {
      const key = seriesId * 100_000 + day
      const cell = cells.get(key) ?? { seriesId, day, runs: 0, totalMs: 0, injectedChars: 0, durations: '' }
      cell.runs += runs
      // Whole milliseconds add up the same in any order, so a recount gives the very same total.
      cell.totalMs += Math.round(durationMs ?? 0)
      cell.injectedChars += injectedChars
      cell.durations += duration
      cells.set(key, cell)
    }
  }
  return [...cells.values()]
}

export async function addToRollups(tx: Store, counts: readonly Count[]): Promise<void> {
  const tail = sql`
    ON CONFLICT ("seriesId", "day") DO UPDATE SET
      "runs" = "Rollup"."runs" + excluded."runs",
      "totalMs" = "Rollup"."totalMs" + excluded."totalMs",
      "injectedChars" = "Rollup"."injectedChars" + excluded."injectedChars",
      "durations" = "Rollup"."durations" || excluded."durations"`
  await insertRows(tx, 'Rollup', cellsOf(counts, tx.zone), { tail })
}

/** Takes back counts that were added before. */
export async function removeFromRollups(tx: Store, counts: readonly Count[]): Promise<void> {
  for (const taken of cellsOf(counts, tx.zone)) {
    const where = sql`WHERE "seriesId" = ${taken.seriesId} AND "day" = ${taken.day}`
    const [held] = await tx.rows<Cell>(sql`SELECT "runs", "durations" FROM "Rollup" ${where}`)
    if (!held || held.runs < taken.runs) throw new Error('These runs were never counted.')
    if (held.runs === taken.runs) {
      await tx.execute(sql`DELETE FROM "Rollup" ${where}`)
      continue
    }
    const durations = [...taken.durations].reduce((left, duration) => left.replace(duration, ''), held.durations)
    await tx.execute(sql`
      UPDATE "Rollup" SET "runs" = "runs" - ${taken.runs}, "totalMs" = "totalMs" - ${taken.totalMs},
        "injectedChars" = "injectedChars" - ${taken.injectedChars}, "durations" = ${durations} ${where}`)
  }
}

import sql from 'sql-template-tag'
import { dayOf } from '@/domain/days'
import { compactDurations, encodeDuration } from '@/domain/durations'
import { groupBy } from '@/hooks-client/protocol/group-by'
import { insertRows, listOf } from '../database/bulk'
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

/** Adding to a rollup lengthens its durations. Compacted this often, they stay short however many runs it counts. */
const COMPACT_EVERY_RUNS = 128

type Place = { seriesId: number; day: number }
type Cell = Place & { runs: number; totalMs: number; injectedChars: number; durations: string }

function keyOf(seriesId: number, day: number): number {
  return seriesId * 100_000 + day
}

function cellsOf(counts: readonly Count[], zone: string): Map<number, Cell> {
  const cells = new Map<number, Cell>()
  for (const { series, startedAt, durationMs, injectedChars, runs = 1 } of counts) {
    const day = dayOf(startedAt, zone)
    const duration = durationMs === null ? '' : encodeDuration(durationMs)
    for (const seriesId of series) {
      const key = keyOf(seriesId, day)
      const cell = cells.get(key) ?? { seriesId, day, runs: 0, totalMs: 0, injectedChars: 0, durations: '' }
      cell.runs += runs
      // Whole milliseconds add up the same in any order, so a recount gives the very same total.
      cell.totalMs += Math.round(durationMs ?? 0)
      cell.injectedChars += injectedChars
      cell.durations += duration
      cells.set(key, cell)
    }
  }
  return cells
}

export async function addToRollups(tx: Store, counts: readonly Count[]): Promise<void> {
  const tail = sql`
    ON CONFLICT ("seriesId", "day") DO UPDATE SET
      "runs" = "Rollup"."runs" + excluded."runs",
      "totalMs" = "Rollup"."totalMs" + excluded."totalMs",
      "injectedChars" = "Rollup"."injectedChars" + excluded."injectedChars",
      "durations" = "Rollup"."durations" || excluded."durations"
    RETURNING "seriesId", "day", "runs"`
  const cells = cellsOf(counts, tx.zone)
  const grown = await insertRows<Place & { runs: number }>(tx, 'Rollup', [...cells.values()], { tail })
  const laps = (runs: number): number => Math.floor(runs / COMPACT_EVERY_RUNS)
  const added = ({ seriesId, day }: Place): number => cells.get(keyOf(seriesId, day))?.runs ?? 0
  await compact(
    tx,
    grown.filter((cell) => laps(cell.runs) > laps(cell.runs - added(cell))),
  )
}

async function compact(tx: Store, places: readonly Place[]): Promise<void> {
  const cells: Cell[] = []
  for (const [day, ofDay] of groupBy(places, (place) => place.day)) {
    const seriesIds = ofDay.map(({ seriesId }) => seriesId)
    const held = await tx.rows<Cell>(
      sql`SELECT * FROM "Rollup" WHERE "seriesId" IN ${listOf(tx, seriesIds)} AND "day" = ${day}`,
    )
    for (const cell of held) cells.push({ ...cell, durations: compactDurations(cell.durations) })
  }
  const tail = sql`ON CONFLICT ("seriesId", "day") DO UPDATE SET "durations" = excluded."durations"`
  await insertRows(tx, 'Rollup', cells, { tail })
}

/** Takes back counts that were added before. */
export async function removeFromRollups(tx: Store, counts: readonly Count[]): Promise<void> {
  for (const taken of cellsOf(counts, tx.zone).values()) {
    const where = sql`WHERE "seriesId" = ${taken.seriesId} AND "day" = ${taken.day}`
    const [held] = await tx.rows<Cell>(sql`SELECT "runs", "durations" FROM "Rollup" ${where}`)
    if (!held || held.runs < taken.runs) throw new Error('These runs were never counted.')
    if (held.runs === taken.runs) {
      await tx.execute(sql`DELETE FROM "Rollup" ${where}`)
      continue
    }
    const durations = compactDurations(held.durations, taken.durations)
    await tx.execute(sql`
      UPDATE "Rollup" SET "runs" = "runs" - ${taken.runs}, "totalMs" = "totalMs" - ${taken.totalMs},
        "injectedChars" = "injectedChars" - ${taken.injectedChars}, "durations" = ${durations} ${where}`)
  }
}

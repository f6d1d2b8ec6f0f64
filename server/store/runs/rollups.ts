import { randomInt } from 'node:crypto'
import { uniq } from 'es-toolkit'
import { sql } from 'kysely'
import { groupBy } from '@/core/group-by'
import { dayOf } from '@/domain/days'
import { compactDurations, encodeDuration } from '@/domain/durations'
import type { Store } from '../database/database'
import { col, eb, listOf } from '../database/expressions'
import { adding, insertRows, replacing, sent, upsertRows } from '../database/insert'
import type { Row } from '../database/tables'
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

type RollupKey = { seriesId: number; day: number }
type RollupChange = Row<'Rollup'>

const KEY = ['seriesId', 'day'] as const

function keyOf(seriesId: number, day: number): number {
  return seriesId * 100_000 + day
}

function cellsOf(counts: readonly Count[], zone: string): Map<number, RollupChange> {
  const cells = new Map<number, RollupChange>()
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

/** In an upsert, adds the incoming rollup to the one that is held. */
export const ROLLUP_SUMS = {
  ...adding('Rollup', 'runs', 'totalMs', 'injectedChars'),
  durations: sql<string>`${col('Rollup.durations')} || ${sent('Rollup', 'durations')}`,
}

/** Tells `rememberByGate` whose runs have changed. */
async function restamp(tx: Store, counts: readonly Count[]): Promise<void> {
  const ids = uniq(counts.map(({ series: [, gate] }) => gate))
  await tx.sql
    .updateTable('Series')
    .set({ stamp: randomInt(2 ** 31) })
    .where('id', 'in', listOf(tx, ids))
    .execute()
}

export async function addToRollups(tx: Store, counts: readonly Count[]): Promise<void> {
  if (counts.length === 0) return
  await restamp(tx, counts)
  const cells = cellsOf(counts, tx.zone)
  const grown = await insertRows(tx, 'Rollup', [...cells.values()], (insert) =>
    insert.onConflict((row) => row.columns(KEY).doUpdateSet(ROLLUP_SUMS)).returning([...KEY, 'runs']),
  )
  const laps = (runs: number): number => Math.floor(runs / COMPACT_EVERY_RUNS)
  const added = ({ seriesId, day }: RollupKey): number => cells.get(keyOf(seriesId, day))?.runs ?? 0
  await compact(
    tx,
    grown.filter((cell) => laps(cell.runs) > laps(cell.runs - added(cell))),
  )
}

async function compact(tx: Store, places: readonly RollupKey[]): Promise<void> {
  const cells: RollupChange[] = []
  for (const [day, ofDay] of groupBy(places, (place) => place.day)) {
    const seriesIds = ofDay.map(({ seriesId }) => seriesId)
    const held = await tx.sql
      .selectFrom('Rollup')
      .selectAll()
      .where('seriesId', 'in', listOf(tx, seriesIds))
      .where('day', '=', day)
      .execute()
    for (const cell of held) cells.push({ ...cell, durations: compactDurations(cell.durations) })
  }
  await upsertRows(tx, 'Rollup', cells, KEY, replacing('Rollup', 'durations'))
}

/** Takes back counts that were added before. */
export async function removeFromRollups(tx: Store, counts: readonly Count[]): Promise<void> {
  if (counts.length === 0) return
  await restamp(tx, counts)
  for (const taken of cellsOf(counts, tx.zone).values()) {
    const where = eb('Rollup.seriesId', '=', taken.seriesId).and('Rollup.day', '=', taken.day)
    const held = await tx.sql.selectFrom('Rollup').selectAll().where(where).executeTakeFirst()
    if (!held || held.runs < taken.runs) throw new Error('These runs were never counted.')
    if (held.runs === taken.runs) {
      await tx.sql.deleteFrom('Rollup').where(where).execute()
      continue
    }
    const rest = {
      runs: held.runs - taken.runs,
      totalMs: held.totalMs - taken.totalMs,
      injectedChars: held.injectedChars - taken.injectedChars,
      durations: compactDurations(held.durations, taken.durations),
    }
    await tx.sql.updateTable('Rollup').set(rest).where(where).execute()
  }
}

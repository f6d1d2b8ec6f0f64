import { type Expression, sql } from 'kysely'
import { FIRE_VERDICTS, UNRATED_VERDICTS } from '@/core/vocabulary'
import type { Day, DayRange } from '@/domain/days'
import type { Tally } from '@/domain/figures'
import type { CountFilter } from '@/domain/filter'
import type { Store } from '../database/database'
import { type Columns, type Condition, col, eb, lookedUpIn, rowsBy, subquery, total } from '../database/expressions'
import type { Facets, Grain } from './series'
import { joinSeries, SERIES_COLUMNS, seriesMatching } from './series-filter'

export const ALL_TIME: DayRange = { from: 0, to: 99_999 }

/** A series' facets as they are read: with its gate, its repo's name and its persona resolved. */
export interface Dimensions extends Omit<Facets, 'repoId'> {
  gateId: number
  repo: string
  day: Day
}
export type Dimension = keyof Dimensions

export interface Measures extends Tally {
  totalMs: number
  injectedChars: number
  /** For `latencyOf`; empty unless asked for. A cancelled run does not show how long its gate takes. */
  durations: string
}

const IS_FIRE = eb('s.verdict', 'in', FIRE_VERDICTS)
const IS_CANCELLED = eb('s.verdict', '=', 'cancelled')
const IS_PARTIAL = eb('s.source', '=', 'partial').and('s.verdict', 'not in', UNRATED_VERDICTS)

/** The coarsest rollups that can still answer. */
function grainFor(filter: CountFilter, by: readonly Dimension[]): Grain {
  const given = Object.entries(filter).flatMap(([name, value]) => (value === undefined ? [] : name))
  const uses = (...names: string[]): boolean => [...given, ...by].some((name) => names.includes(name))
  if (uses('version', 'tool')) return 'full'
  if (!uses('repo', 'persona')) return 'gate'
  return uses('gate', 'gateIds', 'archived', 'gateId', 'handlerId') ? 'full' : 'place'
}

interface CountOptions {
  durations?: boolean
  /** A further condition on a series `s` and its repo `p`. */
  among?: Condition
}

/** Counts runs from the rollups, a row for each combination of `by` that has any. Every figure comes through here. */
export async function countRuns<By extends Dimension = never>(
  db: Store,
  filter: CountFilter,
  by: readonly By[],
  { durations, among }: CountOptions = {},
): Promise<(Pick<Dimensions, By> & Measures)[]> {
  const joined = (text: Expression<string>) => (durations ? sql<string>`string_agg(${text}, '')` : sql.lit(''))
  const inRange = subquery('Rollup')
    .where(lookedUpIn(db, col('Rollup.seriesId'), seriesMatching(db, filter, grainFor(filter, by), among)))
    .where(eb.between('Rollup.day', filter.from, filter.to))
  // Summing each series first walks the rollups in key order and leaves few rows to join and sort.
  const rollups = by.some((dimension) => dimension === 'day')
    ? inRange.selectAll()
    : inRange
        .groupBy('seriesId')
        .select(({ fn }) => [
          'seriesId',
          sql.lit(0).as('day'),
          fn.sum<number>('runs').as('runs'),
          fn.sum<number>('totalMs').as('totalMs'),
          fn.sum<number>('injectedChars').as('injectedChars'),
          joined(col('Rollup.durations')).as('durations'),
        ])
  const runs = col('Rollup.runs')
  const runsWhere = (condition: Condition) => total(sql`CASE WHEN ${condition} THEN ${runs} ELSE 0 END`)
  const sums = joinSeries(db.sql.selectFrom(rollups.as('Rollup')), 'Rollup.seriesId')
    .select([
      total(runs).as('runs'),
      runsWhere(IS_FIRE).as('fires'),
      runsWhere(eb('s.source', '=', 'estimated')).as('estimated'),
      runsWhere(IS_PARTIAL).as('partialRuns'),
      runsWhere(IS_PARTIAL.and(IS_FIRE)).as('partialFires'),
      runsWhere(IS_CANCELLED).as('cancelled'),
      runsWhere(eb('s.verdict', '=', 'unknown')).as('unknown'),
      eb.fn.sum<number>('Rollup.totalMs').as('totalMs'),
      eb.fn.sum<number>('Rollup.injectedChars').as('injectedChars'),
      joined(sql`CASE WHEN ${IS_CANCELLED} THEN '' ELSE ${col('Rollup.durations')} END`).as('durations'),
    ])
    .having(eb.fn.sum(runs), '>', 0)
  const columns: Columns<Dimensions> = { ...SERIES_COLUMNS, day: col('Rollup.day') }
  return rowsBy(sums, columns, by)
}

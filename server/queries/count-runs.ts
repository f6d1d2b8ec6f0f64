import sql, { empty, join, raw, type Sql } from 'sql-template-tag'
import type { Day, DayRange } from '@/domain/days'
import type { Tally } from '@/domain/figures'
import type { CountFilter } from '@/domain/filter'
import { FIRE_VERDICTS } from '@/hooks-client/protocol/vocabulary'
import { lookedUpIn } from '../database/bulk'
import type { Store } from '../database/database'
import type { Facets, Grain } from '../rollups/series'
import { PERSONA, SERIES_JOINS, seriesMatching } from './series-filter'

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

const COLUMNS: Record<Dimension, Sql> = {
  gateId: raw('h."gateId"'),
  handlerId: raw('s."handlerId"'),
  repo: raw('p."name"'),
  persona: PERSONA,
  version: raw('s."version"'),
  tool: raw('s."tool"'),
  verdict: raw('s."verdict"'),
  fault: raw('s."fault"'),
  flaw: raw('s."flaw"'),
  source: raw('s."source"'),
  day: raw('r."day"'),
}

const IS_FIRE = raw(`s."verdict" IN ('${FIRE_VERDICTS.join("', '")}')`)
const IS_CANCELLED = raw(`s."verdict" = 'cancelled'`)
const IS_PARTIAL = sql`s."source" = 'partial' AND NOT ${IS_CANCELLED}`

/** The coarsest rollups that can still answer. */
function grainFor(filter: CountFilter, by: readonly Dimension[]): Grain {
  const given = Object.entries(filter).flatMap(([name, value]) => (value === undefined ? [] : name))
  const uses = (...names: string[]): boolean => [...given, ...by].some((name) => names.includes(name))
  if (uses('version', 'tool')) return 'full'
  if (!uses('repo', 'persona')) return 'gate'
  return uses('gate', 'gateIds', 'gateId', 'handlerId') ? 'full' : 'place'
}

interface CountOptions {
  durations?: boolean
  /** A further condition on a series `s` and its repo `p`. */
  among?: Sql
}

/** Counts runs from the rollups, a row for each combination of `by` that has any. Every figure comes through here. */
export async function countRuns<By extends Dimension = never>(
  db: Store,
  filter: CountFilter,
  by: readonly By[],
  { durations, among }: CountOptions = {},
): Promise<(Pick<Dimensions, By> & Measures)[]> {
  const byDay = by.some((dimension) => dimension === 'day')
  const joined = (column: Sql): Sql => (durations ? sql`string_agg(${column}, '')` : sql`''`)
  const series = seriesMatching(db, filter, grainFor(filter, by), among)
  const range = sql`WHERE "seriesId" ${lookedUpIn(db, series)} AND "day" BETWEEN ${filter.from} AND ${filter.to}`
  // Summing each series first walks the rollups in key order and leaves few rows to join and sort.
  const rollups = byDay
    ? sql`SELECT * FROM "Rollup" ${range}`
    : sql`
      SELECT "seriesId", SUM("runs") AS "runs", SUM("totalMs") AS "totalMs", SUM("injectedChars") AS "injectedChars",
        ${joined(sql`"durations"`)} AS "durations"
      FROM "Rollup" ${range} GROUP BY "seriesId"`
  const runsWhere = (condition: Sql): Sql => sql`CAST(SUM(CASE WHEN ${condition} THEN r."runs" ELSE 0 END) AS BIGINT)`
  return db.rows(sql`
    SELECT ${join([...by.map((dimension) => sql`${COLUMNS[dimension]} AS ${raw(`"${dimension}"`)}`), sql`CAST(SUM(r."runs") AS BIGINT) AS "runs"`])},
      ${runsWhere(IS_FIRE)} AS "fires", ${runsWhere(sql`s."source" = 'estimated'`)} AS "estimated",
      ${runsWhere(IS_PARTIAL)} AS "partialRuns", ${runsWhere(sql`${IS_PARTIAL} AND ${IS_FIRE}`)} AS "partialFires",
      ${runsWhere(IS_CANCELLED)} AS "cancelled", SUM(r."totalMs") AS "totalMs", SUM(r."injectedChars") AS "injectedChars",
      ${joined(sql`CASE WHEN ${IS_CANCELLED} THEN '' ELSE r."durations" END`)} AS "durations"
    FROM (${rollups}) r JOIN "Series" s ON s."id" = r."seriesId" ${SERIES_JOINS}
    ${by.length > 0 ? raw(`GROUP BY ${by.map((_, i) => i + 1).join(', ')}`) : empty}
    HAVING SUM(r."runs") > 0`)
}

import sql, { join, raw, type Sql } from 'sql-template-tag'
import type { DayRange } from '@/domain/days'
import { distinct } from '@/domain/distinct'
import { type Evidence, type FalsePositives, falsePositivesOf } from '@/domain/false-positives'
import { trendOf } from '@/domain/figures'
import type { CountFilter } from '@/domain/filter'
import { evidenceOf, type FireCount, type Labels, type SampleCount, stratify } from '@/domain/review/strata'
import { sumBy } from '@/hooks-client/protocol/group-by'
import type { Store } from '../database/database'
import { countRuns, type Dimensions } from '../queries/count-runs'
import { PERSONA, SERIES_JOINS } from '../queries/series-filter'
import { within } from '../queries/within'
import { onlyFires } from './fires'
import { readPools } from './pools'

const COLUMNS = {
  gateId: raw('h."gateId"'),
  repo: raw('p."name"'),
  persona: PERSONA,
  version: raw('s."version"'),
  day: raw('c."day"'),
}
export type Split = keyof typeof COLUMNS

export async function readLabels<By extends Split = never>(
  db: Store,
  filter: CountFilter,
  by: readonly By[],
): Promise<Labels<Pick<Dimensions, By>>> {
  const keys = [...by.map((name) => sql`${COLUMNS[name]} AS ${raw(`"${name}"`)}`), sql`c."poolId"`, sql`c."label"`]
  const grouped = <Row>(measures: Sql, table: Sql): Promise<(Row & Pick<Dimensions, By>)[]> =>
    db.rows(sql`
      SELECT ${join(keys)}, ${measures} FROM (${table}) c JOIN "Series" s ON s."id" = c."seriesId" ${SERIES_JOINS}
      GROUP BY ${raw(keys.map((_, i) => i + 1).join(', '))}`)
  const columns = raw(`"seriesId", "poolId", "label"${by.some((name) => name === 'day') ? ', "day"' : ''}`)
  const counts = await grouped<FireCount>(
    sql`CAST(SUM(c."fires") AS BIGINT) AS "fires"`,
    sql`SELECT ${columns}, SUM("fires") AS "fires" FROM "FireCount"
      WHERE ${within(db, filter)} AND "fires" > 0 AND ("poolId" > 0 OR "label" <> '') GROUP BY ${columns}`,
  )
  const poolIds = distinct(counts.flatMap(({ poolId }) => poolId || []))
  if (poolIds.length === 0) return { counts, sampled: [], strata: new Map() }
  // A random label past a gap in the order, as undoing leaves, speaks for nothing until the gap is filled.
  const sampled = await grouped<SampleCount>(
    sql`COUNT(*) AS "fires", MAX(c."rank") AS "reach"`,
    sql`SELECT * FROM "Fire" f WHERE "sampled" = true AND ${within(db, filter)} AND "rank" <= COALESCE(
      (SELECT MIN(gap."rank") FROM "Fire" gap WHERE gap."poolId" = f."poolId" AND gap."label" = ''), "rank")`,
  )
  return { counts, sampled, strata: stratify(await readPools(db, poolIds), sampled) }
}

/** The false positives of each gate, given how often each fired within the filter. */
export async function falsePositivesByGate(
  db: Store,
  filter: CountFilter,
  fires: Map<number, number>,
): Promise<Map<number, FalsePositives>> {
  const labels = await readLabels(db, filter, ['gateId'])
  return new Map(
    [...fires].map(([id, count]) => [id, falsePositivesOf(evidenceOf(labels, count, ({ gateId }) => gateId === id))]),
  )
}

export type SplitFigure<By extends Split> = FalsePositives & { key: Dimensions[By]; fires: number }

/** The false positives for each value of one dimension that fired, most fires first. */
export async function falsePositivesBy<By extends Split>(
  db: Store,
  filter: CountFilter,
  by: By,
): Promise<SplitFigure<By>[]> {
  const labels = await readLabels(db, filter, [by])
  return (await countRuns(db, onlyFires(filter), [by]))
    .map((count) => {
      const key = (count as Pick<Dimensions, By>)[by]
      return { key, fires: count.fires, ...falsePositivesOf(evidenceOf(labels, count.fires, (row) => row[by] === key)) }
    })
    .sort((a, b) => b.fires - a.fires)
}

/** The evidence on everything within a filter, taken together. */
export async function totalEvidence(db: Store, filter: CountFilter): Promise<Evidence> {
  const fires = sumBy(await countRuns(db, onlyFires(filter), []), (count) => count.fires)
  return evidenceOf(await readLabels(db, filter, []), fires)
}

export type FalsePositivePoint = DayRange & FalsePositives & { fires: number }

/** The false positives over time, in at most `most` steps. */
export async function falsePositiveTrend(db: Store, filter: CountFilter, most: number): Promise<FalsePositivePoint[]> {
  const labels = await readLabels(db, filter, ['day'])
  return trendOf(await countRuns(db, onlyFires(filter), ['day']), filter, most).map(({ from, to, fires }) => ({
    from,
    to,
    fires,
    ...falsePositivesOf(evidenceOf(labels, fires, ({ day }) => day >= from && day <= to)),
  }))
}

import sql, { raw, type Sql } from 'sql-template-tag'
import { type Evidence, type FalsePositives, falsePositivesOf } from '@/domain/false-positives'
import type { CountFilter } from '@/domain/filter'
import { groupBy, sumBy } from '@/domain/group-by'
import { evidenceOf, type FireCount, type SampleCount, stratify } from '@/domain/review/strata'
import type { Store } from '../database/database'
import { countRuns, type Dimensions } from '../queries/count-runs'
import { PERSONA, SERIES_JOINS } from '../queries/series-filter'
import { onlyFires } from './fires'
import { readPools } from './pools'
import { within } from './within'

const COLUMNS = {
  gateId: raw('h."gateId"'),
  repo: raw('p."name"'),
  persona: PERSONA,
  version: raw('s."version"'),
  day: raw('c."day"'),
}
export type Split = keyof typeof COLUMNS

/** The labels within a filter. Given how often some values of the split fired, it gives the evidence on those. */
type Labels<By extends Split> = (keys: readonly Dimensions[By][] | 'all', fires: number) => Evidence

export async function readLabels<By extends Split>(db: Store, filter: CountFilter, by: By): Promise<Labels<By>> {
  type Keyed = { key: Dimensions[By] }
  const grouped = (measures: Sql, table: Sql): Sql => sql`
    SELECT ${COLUMNS[by]} AS "key", c."poolId", c."label", ${measures}
    FROM (${table}) c JOIN "Series" s ON s."id" = c."seriesId" ${SERIES_JOINS} GROUP BY 1, 2, 3`
  const columns = raw(`"seriesId", "poolId", "label"${by === 'day' ? ', "day"' : ''}`)
  const counts = await db.rows<FireCount & Keyed>(
    grouped(
      sql`CAST(SUM(c."fires") AS BIGINT) AS "fires"`,
      sql`SELECT ${columns}, SUM("fires") AS "fires" FROM "FireCount"
        WHERE ${within(db, filter)} AND "fires" > 0 AND ("poolId" > 0 OR "label" <> '') GROUP BY ${columns}`,
    ),
  )
  const poolIds = [...new Set(counts.flatMap(({ poolId }) => poolId || []))]
  // A random label past a gap in the order, as undoing leaves, speaks for nothing until the gap is filled.
  const sampled =
    poolIds.length === 0
      ? []
      : await db.rows<SampleCount & Keyed>(
          grouped(
            sql`COUNT(*) AS "fires", MAX(c."rank") AS "reach"`,
            sql`SELECT * FROM "Fire" f WHERE "sampled" = true AND ${within(db, filter)} AND NOT EXISTS (
              SELECT 1 FROM "Fire" gap WHERE gap."poolId" = f."poolId" AND gap."label" = '' AND gap."rank" < f."rank")`,
          ),
        )
  const strata = stratify(sampled.length > 0 ? await readPools(db, poolIds) : [], sampled)
  const picker = <Row extends Keyed>(rows: Row[]) => {
    const groups = groupBy(rows, (row) => row.key)
    return (keys: Parameters<Labels<By>>[0]) => (keys === 'all' ? rows : keys.flatMap((key) => groups.get(key) ?? []))
  }
  const [countsOf, sampledOf] = [picker(counts), picker(sampled)]
  return (keys, fires) => evidenceOf(fires, countsOf(keys), sampledOf(keys), strata)
}

/** The false positives of each gate, given how often each fired within the filter. */
export async function falsePositivesByGate(
  db: Store,
  filter: CountFilter,
  fires: Map<number, number>,
): Promise<Map<number, FalsePositives>> {
  const labels = await readLabels(db, filter, 'gateId')
  return new Map([...fires].map(([gateId, count]) => [gateId, falsePositivesOf(labels([gateId], count))]))
}

export type SplitFigure<By extends Split> = FalsePositives & { key: Dimensions[By]; fires: number }

/** The false positives for each value of one dimension that fired, most fires first. */
export async function falsePositivesBy<By extends Split>(
  db: Store,
  filter: CountFilter,
  by: By,
): Promise<SplitFigure<By>[]> {
  const labels = await readLabels(db, filter, by)
  return (await countRuns(db, onlyFires(filter), [by]))
    .map((count) => {
      const key = (count as Pick<Dimensions, By>)[by]
      return { key, fires: count.fires, ...falsePositivesOf(labels([key], count.fires)) }
    })
    .sort((a, b) => b.fires - a.fires)
}

/** The evidence on everything within a filter, taken together. */
export async function totalEvidence(db: Store, filter: CountFilter): Promise<Evidence> {
  const fires = sumBy(await countRuns(db, onlyFires(filter), []), (count) => count.fires)
  return (await readLabels(db, filter, 'gateId'))('all', fires)
}

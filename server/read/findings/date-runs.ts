import { uniq } from 'es-toolkit'
import { sql } from 'kysely'
import { groupBy } from '@/core/group-by'
import { UNRATED_VERDICTS } from '@/core/vocabulary'
import { DEFAULT_RANGE_DAYS, spanOf, startOfDay } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import { hasRecovered, LEAST_CLEAN_STREAK } from '@/domain/findings/rules/rule'
import { type Place, placeOf } from '@/domain/gates/deployments'
import type { Store } from '@/server/store/database/database'
import { col, during, eb, first, listOf, lookedUpIn, oneIf, subquery } from '@/server/store/database/expressions'
import { ALL_TIME } from '@/server/store/runs/count-runs'
import { IS_ENFORCED, seriesMatching } from '@/server/store/runs/series-filter'

/** Names one version of one handler in one repo, on a series `s` and its repo `p`; `placeOf` writes it alike. */
export const PLACE = sql<string>`${col('s.handlerId')} || ' ' || ${col('s.version')} || ' ' || ${col('p.name')}`

/** The runs that show one trouble in one place. */
export interface RunEvidence {
  place: Place
  outcomes: { verdict: string; fault: string; flaw: string }[]
  /** The episode began no earlier. */
  notBefore: number
  /** A clean streak ends it. */
  recovers: boolean
}

function namesOf({ place, outcomes }: RunEvidence): string[] {
  return uniq(outcomes.map(({ verdict, fault, flaw }) => `${verdict} ${fault} ${flaw} ${placeOf(place)}`))
}

async function datedSeries(db: Store, all: readonly RunEvidence[], { to }: Filter, end: number) {
  const name = sql<string>`${col('s.verdict')} || ' ' || ${col('s.fault')} || ' ' || ${col('s.flaw')} || ' ' || ${PLACE}`
  const runs = subquery('Run').select('startedAt').where('seriesId', '=', col('s.id')).where('startedAt', '<', end)
  const days = subquery('Rollup')
    .select(sql<string | null>`string_agg(CAST(${col('Rollup.day')} AS TEXT), ' ')`.as('days'))
    .where('seriesId', '=', col('s.id'))
    .where('day', '<=', to)
  const handlerIds = uniq(all.map(({ place }) => place.handlerId))
  const rows = await db.sql
    .selectFrom('Series as s')
    .innerJoin('Repo as p', 'p.id', 's.repoId')
    .select(['s.id', name.as('name'), days.$asScalar().as('days')])
    .select([first(runs.orderBy('startedAt')).as('firstAt'), first(runs.orderBy('startedAt', 'desc')).as('lastAt')])
    .where('s.grain', '=', 'full')
    .where(IS_ENFORCED)
    .where('s.handlerId', 'in', listOf(db, handlerIds))
    .where(name, 'in', listOf(db, all.flatMap(namesOf)))
    .execute()
  return groupBy(rows, (row) => row.name)
}

/** The first day after the last gap so long that the default range showed nothing, or else the first day of all. */
function dayAfterLastGap(series: readonly { days: string | null }[]): number {
  const days = uniq(series.flatMap(({ days }) => days?.split(' ') ?? []))
    .map(Number)
    .sort((a, b) => a - b)
  return days.findLast((day, i) => day - (days[i - 1] ?? Number.NEGATIVE_INFINITY) > DEFAULT_RANGE_DAYS) ?? 0
}

async function firstRunWithin(db: Store, seriesIds: number[], span: { start: number; end: number }) {
  const run = await db.sql
    .selectFrom('Run')
    .select(eb.fn.min('Run.startedAt').as('at'))
    .where('seriesId', 'in', listOf(db, seriesIds))
    .where(during(col('Run.startedAt'), span))
    .executeTakeFirst()
  return run?.at ?? null
}

/** The failure that followed the last recovery, if there was one. */
async function lastRelapse(db: Store, place: Place, failing: number[], span: { start: number; end: number }) {
  const finished = eb('s.handlerId', '=', place.handlerId).and('s.verdict', 'not in', UNRATED_VERDICTS)
  const series = seriesMatching(db, { ...ALL_TIME, repo: place.repo, version: place.version }, 'full', finished)
  const failed = oneIf(eb('Run.seriesId', 'in', failing.map(sql.lit<number>)))
  const runs = subquery('Run')
    .select(['startedAt', failed.as('failed')])
    .select(sql<number>`ROW_NUMBER() OVER (ORDER BY ${col('Run.startedAt')}, ${failed} DESC)`.as('nth'))
    .where(lookedUpIn(db, col('Run.seriesId'), series))
    .where(during(col('Run.startedAt'), span))
  const failures = subquery(runs.as('runs'))
    .select(({ ref }) => [
      'startedAt',
      'nth',
      sql<number>`ROW_NUMBER() OVER (ORDER BY ${ref('nth')}) - 1`.as('earlier'),
      sql<number>`${ref('nth')} - LAG(${ref('nth')}) OVER (ORDER BY ${ref('nth')}) - 1`.as('streak'),
    ])
    .where('failed', '=', 1)
  const afterStreaks = await db.sql
    .selectFrom(failures.as('failures'))
    .selectAll()
    .where('streak', '>=', LEAST_CLEAN_STREAK)
    .orderBy('nth')
    .execute()
  return afterStreaks.findLast(({ nth, earlier, streak }) =>
    hasRecovered(earlier, { runs: nth - 1, runsSinceFailure: streak }),
  )?.startedAt
}

/**
 * Gives each the first and the latest run of the episode that holds as the range ends. The range's start plays no part.
 * `at` is later than `lastAt` where all the evidence is from before `notBefore`.
 */
export async function dateRuns<Each extends RunEvidence>(
  db: Store,
  filter: Filter,
  all: readonly Each[],
): Promise<(Each & { at: number; lastAt: number })[]> {
  if (all.length === 0) return []
  const { end } = spanOf(filter, db.zone)
  const byName = await datedSeries(db, all, filter, end)
  const dates = []
  for (const evidence of all) {
    const series = namesOf(evidence).flatMap((name) => byName.get(name) ?? [])
    const ids = series.map(({ id }) => id)
    const start = Math.max(evidence.notBefore, startOfDay(dayAfterLastGap(series), db.zone))
    // Estimated runs have no times.
    const times = series.flatMap(({ firstAt, lastAt }) =>
      firstAt === null || lastAt === null ? [] : [firstAt, lastAt],
    )
    const [earliest, lastAt] = times.length > 0 ? [Math.min(...times), Math.max(...times)] : [start, start]
    const at = earliest >= start ? earliest : ((await firstRunWithin(db, ids, { start, end })) ?? start)
    const mayHaveRelapsed = evidence.recovers && at < lastAt
    const relapse = mayHaveRelapsed ? await lastRelapse(db, evidence.place, ids, { start: at, end }) : undefined
    dates.push({ ...evidence, at: relapse ?? at, lastAt })
  }
  return dates
}

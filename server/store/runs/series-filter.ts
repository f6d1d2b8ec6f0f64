import { type Expression, type SelectQueryBuilder, type StringReference, sql } from 'kysely'
import { DEFAULT_AGENT, UNASSIGNED } from '@/core/vocabulary'
import { type CountFilter, type Filter, isNarrowed } from '@/domain/filter'
import type { Store } from '../database/database'
import { allOf, type Condition, col, eb, listOf, lookedUpIn, rowByRow, subquery } from '../database/expressions'
import type { Aliases, Tables } from '../database/tables'
import type { Grain } from './series'

type WithSeries = Pick<Aliases, 's' | 'h' | 'g' | 'p'>

/** Joins a row's series `s`, with its handler `h`, gate `g` and repo `p`. Read only those that the series' grain has. */
export function joinSeries<From, Table extends keyof From, Found>(
  query: SelectQueryBuilder<From, Table, Found>,
  seriesId: StringReference<From, Table>,
): SelectQueryBuilder<From & WithSeries, Table | keyof WithSeries, Found> {
  return (query as unknown as SelectQueryBuilder<Tables, never, Found>)
    .innerJoin('Series as s', (join) => join.onRef('s.id', '=', sql.ref(seriesId)))
    .leftJoin('Handler as h', 'h.id', 's.handlerId')
    .leftJoin('Gate as g', 'g.id', 'h.gateId')
    .leftJoin('Repo as p', 'p.id', 's.repoId') as never
}

/** Joins the version `v` that a series `s` counts. */
export const VERSION_OF_SERIES = eb.and([
  eb('v.handlerId', '=', col('s.handlerId')),
  eb('v.repoId', '=', col('s.repoId')),
  eb('v.hash', '=', col('s.version')),
])

/** Who was working: as declared, else as the owner assigned to the repo `p`. */
export function personaOf(declared: Expression<string | null>) {
  return sql<string>`COALESCE(NULLIF(${declared}, ''), ${col('p.persona')}, ${sql.lit(UNASSIGNED)})`
}

export const PERSONA = personaOf(col('s.persona'))

/** What counts can be split by, after `joinSeries`. */
export const SERIES_COLUMNS = {
  gateId: col('h.gateId'),
  handlerId: col('s.handlerId'),
  repo: col('p.name'),
  agent: col('s.agent'),
  persona: PERSONA,
  version: col('s.version'),
  tool: col('s.tool'),
  verdict: col('s.verdict'),
  fault: col('s.fault'),
  flaw: col('s.flaw'),
  source: col('s.source'),
}

/** The filter's repo, persona and agent, for a row with its repo `p`. What only transcripts tell is the default agent's. */
export function placeMatching(
  { repo, persona, agent }: Filter,
  declared: Expression<string>,
  ranBy: Expression<string> = sql.lit(DEFAULT_AGENT),
): Condition {
  return allOf([
    agent !== undefined && eb(ranBy, '=', agent),
    repo !== undefined && eb('p.name', '=', repo),
    persona !== undefined && eb(personaOf(declared), '=', persona),
  ])
}

function conditionsOf(db: Store, filter: CountFilter): Condition[] {
  const { gate, gateIds, archived, verdicts, fault, flaw, tool, version, sources, enforced } = filter
  const ofGates = (ids: Expression<number>): Condition =>
    eb('s.handlerId', 'in', subquery('Handler').select('id').where('gateId', 'in', ids))
  return [
    gate !== undefined && ofGates(subquery('Gate').select('id').where('name', '=', gate).$asScalar()),
    gateIds && ofGates(listOf(db, gateIds)),
    archived !== undefined && ofGates(subquery('Gate').select('id').where('archived', '=', archived).$asScalar()),
    isNarrowed(filter) && placeMatching(filter, col('s.persona'), col('s.agent')),
    enforced === false && eb('s.enforced', '=', false),
    verdicts && eb('s.verdict', 'in', verdicts.length > 0 ? verdicts : listOf(db, verdicts)),
    fault && eb('s.fault', '=', fault),
    flaw && eb('s.flaw', '=', flaw),
    tool !== undefined && eb('s.tool', '=', tool),
    version !== undefined && eb('s.version', '=', version),
    sources && eb('s.source', 'in', sources.length > 0 ? sources : listOf(db, sources)),
  ].filter((condition) => !!condition)
}

/** Whether a series `s` had effect. As a bare column it tempts no planner to the index, which is for the few that had none. */
export const IS_ENFORCED: Condition = col('s.enforced')

const UNENFORCED_SERIES = subquery('Series').select('id').where('enforced', '=', false)

/** What a filter that does not narrow series still asks of a row's series. */
export function enforcedMatching({ enforced = true }: CountFilter, seriesId: Expression<number>): Condition | false {
  return enforced === true && rowByRow(eb(seriesId, 'not in', UNENFORCED_SERIES))
}

export function narrowsSeries(db: Store, filter: CountFilter): boolean {
  return conditionsOf(db, filter).length > 0
}

/** The ids of the series that a filter picks. Runs point at series of the full grain. */
export function seriesMatching(db: Store, filter: CountFilter, grain: Grain = 'full', among?: Condition) {
  return subquery('Series as s')
    .leftJoin('Repo as p', 'p.id', 's.repoId')
    .select('s.id')
    .where('s.grain', '=', grain)
    .where(allOf([...conditionsOf(db, filter), (filter.enforced ?? true) === true && IS_ENFORCED, among]))
}

/** The condition that a filter makes on a table that is kept by day and series. */
export function within(db: Store, filter: CountFilter, table: 'f' | 'FireCount' | 'NoteCount'): Condition {
  const [days, seriesId] = [eb.between(`${table}.day`, filter.from, filter.to), col(`${table}.seriesId`)]
  if (!narrowsSeries(db, filter)) return allOf([days, enforcedMatching(filter, seriesId)])
  const series = seriesMatching(db, filter)
  if (table === 'NoteCount' && filter.gateIds) return days.and(lookedUpIn(db, seriesId, series))
  // A wide fleet has more series than these tables have rows worth testing, so each row's is looked up.
  return days.and(rowByRow(eb.exists(series.where('s.id', '=', seriesId))))
}

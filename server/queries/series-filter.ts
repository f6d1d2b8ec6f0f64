import sql, { join, raw, type Sql } from 'sql-template-tag'
import type { CountFilter } from '@/domain/filter'
import { UNASSIGNED } from '@/hooks-client/protocol/vocabulary'
import { allOf, listOf } from '../database/bulk'
import type { Store } from '../database/database'
import type { Grain } from '../rollups/series'

/** Follows a "Series" named `s` with its handler `h`, gate `g` and repo `p`. */
export const SERIES_JOINS = raw(`
  LEFT JOIN "Handler" h ON h."id" = s."handlerId"
  LEFT JOIN "Gate" g ON g."id" = h."gateId"
  LEFT JOIN "Repo" p ON p."id" = s."repoId"`)

/** Who was working: as declared on the row named `s`, else as the owner assigned to the repo named `p`. */
export const PERSONA = raw(`COALESCE(NULLIF(s."persona", ''), p."persona", '${UNASSIGNED}')`)

function conditionsOf(db: Store, filter: CountFilter): Sql[] {
  const { gate, gateIds, repo, persona, verdicts, fault, flaw, tool, version, sources } = filter
  const handlersOf = (gates: Sql): Sql => sql`s."handlerId" IN (SELECT "id" FROM "Handler" WHERE "gateId" IN ${gates})`
  return [
    gate !== undefined && handlersOf(sql`(SELECT "id" FROM "Gate" WHERE "name" = ${gate})`),
    gateIds && handlersOf(listOf(db, gateIds)),
    repo !== undefined && sql`p."name" = ${repo}`,
    persona !== undefined && sql`${PERSONA} = ${persona}`,
    verdicts && sql`s."verdict" IN (${join([...verdicts, ''])})`,
    fault && sql`s."fault" = ${fault}`,
    flaw && sql`s."flaw" = ${flaw}`,
    tool !== undefined && sql`s."tool" = ${tool}`,
    version !== undefined && sql`s."version" = ${version}`,
    sources && sql`s."source" IN (${join([...sources, ''])})`,
  ].filter((condition) => !!condition)
}

export function narrowsSeries(db: Store, filter: CountFilter): boolean {
  return conditionsOf(db, filter).length > 0
}

/** The ids of the series that a filter picks, to follow IN. Runs point at series of the full grain. */
export function seriesMatching(db: Store, filter: CountFilter, grain: Grain = 'full', among?: Sql): Sql {
  return sql`(
    SELECT s."id" FROM "Series" s LEFT JOIN "Repo" p ON p."id" = s."repoId"
    WHERE s."grain" = ${grain} AND ${allOf([...conditionsOf(db, filter), among])})`
}

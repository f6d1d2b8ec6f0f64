import sql, { type Sql } from 'sql-template-tag'
import type { Filter } from '@/domain/filter'
import { allOf } from '../database/bulk'
import { PERSONA } from './series-filter'

/** The filter's repo and persona, for a row named `s` that declares a persona and its "Repo" named `p`. */
export function placeMatching({ repo, persona }: Filter): Sql {
  return allOf([repo !== undefined && sql`p."name" = ${repo}`, persona !== undefined && sql`${PERSONA} = ${persona}`])
}

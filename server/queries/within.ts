import sql, { type Sql } from 'sql-template-tag'
import type { CountFilter } from '@/domain/filter'
import { allOf, rowByRow } from '../database/bulk'
import type { Store } from '../database/database'
import { narrowsSeries, seriesMatching } from './series-filter'

/** The condition that a filter makes on a table with "day" and "seriesId". */
export function within(db: Store, filter: CountFilter): Sql {
  return allOf([
    sql`"day" BETWEEN ${filter.from} AND ${filter.to}`,
    narrowsSeries(db, filter) && rowByRow(sql`"seriesId" IN ${seriesMatching(db, filter)}`),
  ])
}

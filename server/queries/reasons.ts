import sql from 'sql-template-tag'
import type { RunFilter } from '@/domain/filter'
import type { Store } from '../database/database'
import { runsMatching } from './run-filter'

export interface ReasonCount {
  reason: string | null
  runs: number
}

/** The commonest reasons among the runs that match. */
export function topReasons(db: Store, filter: RunFilter, limit: number): Promise<ReasonCount[]> {
  return db.rows(sql`
    SELECT r."reason", COUNT(*) AS "runs" FROM "Run" r WHERE ${runsMatching(db, filter)}
    GROUP BY r."reason" ORDER BY 2 DESC, 1 LIMIT ${limit}`)
}

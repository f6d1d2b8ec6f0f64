import type { RunFilter } from '@/domain/filter'
import type { Store } from '@/server/store/database/database'
import { COUNT } from '@/server/store/database/expressions'
import { runsOf } from '@/server/store/runs/run-filter'

export interface ReasonCount {
  reason: string | null
  runs: number
}

/** The commonest reasons among the runs that match. */
export function topReasons(db: Store, filter: RunFilter, limit: number): Promise<ReasonCount[]> {
  return runsOf(db, filter)
    .select(['r.reason', COUNT.as('runs')])
    .groupBy('r.reason')
    .orderBy('runs', 'desc')
    .orderBy('r.reason')
    .limit(limit)
    .execute()
}

import type { RunFilter } from '@/domain/filter'
import type { Ask } from '@/domain/notes/asks'
import type { Store } from '@/server/store/database/database'
import { COUNT, countWhere, subquery } from '@/server/store/database/expressions'
import { runsOf } from '@/server/store/runs/run-filter'
import { CALL_RAN } from '../review/call-ran'

export const ASKS_READ = 2000

/** The commonest kinds of call among the latest asks that were put to someone. */
export function frequentAsks(db: Store, filter: RunFilter, limit: number): Promise<Ask[]> {
  const latest = runsOf(db, { ...filter, verdicts: ['ask'], enforced: true })
    .select('r.seq')
    .orderBy('r.startedAt', 'desc')
    .limit(ASKS_READ)
  const asked = subquery('Run as r')
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .select(['s.tool', 'r.shape', CALL_RAN.as('ran')])
    .where('r.seq', 'in', latest)
    .limit(ASKS_READ)
  return db.sql
    .selectFrom(asked.as('asked'))
    .select(['tool', 'shape', COUNT.as('asks')])
    .select((ask) => [countWhere(ask('ran', '=', 1)).as('ran'), countWhere(ask('ran', 'is', null)).as('unknown')])
    .groupBy(['tool', 'shape'])
    .orderBy('asks', 'desc')
    .orderBy('tool')
    .orderBy('shape')
    .limit(limit)
    .execute()
}

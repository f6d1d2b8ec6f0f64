import { spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import type { Workaround } from '@/domain/findings/rules/workaround'
import type { Store } from '@/server/store/database/database'
import { col, during } from '@/server/store/database/expressions'
import { joinSeries, placeMatching } from '@/server/store/runs/series-filter'

/** The latest first. */
export async function listWorkarounds(db: Store, filter: Filter): Promise<Workaround[]> {
  const runs = db.sql.selectFrom('Workaround as w').innerJoin('Run as r', 'r.seq', 'w.runSeq')
  const rows = await joinSeries(runs, 'r.seriesId')
    .leftJoin('Session as n', 'n.id', 'r.sessionId')
    .select(['g.id as gateId', 'g.name as gate', 'r.id as runId', col('n.key').as('session'), 'p.name as repo'])
    .select(['w.at', 's.tool as blockedTool', 'w.tool', 'r.reason'])
    .where(({ ref }) => during(ref('w.at'), spanOf(filter, db.zone)))
    .where(placeMatching(filter, col('s.persona'), col('s.agent')))
    .orderBy('w.at', 'desc')
    .execute()
  return rows.map(({ reason, ...row }) => ({ ...row, explained: reason !== null }))
}

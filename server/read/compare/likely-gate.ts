import { sql } from 'kysely'
import type { Store } from '@/server/store/database/database'
import { COUNT, col, subquery } from '@/server/store/database/expressions'
import { sessionRuns } from '@/server/store/runs/run-filter'

/** The gate that an experiment was about: the one that ran in nearest to half of the latest graded sessions. */
export async function likelyGateId(db: Store): Promise<number | undefined> {
  const latest = subquery('Session')
    .select('id')
    .where('key', 'in', subquery('Outcome').select('sessionKey'))
    .orderBy('endedAt', 'desc')
    .limit(200)
  const graded = subquery(latest.as('graded')).select(COUNT.as('count'))
  const gate = await sessionRuns(db)
    .select('h.gateId')
    .where('r.sessionId', 'in', latest)
    .groupBy('h.gateId')
    .orderBy(sql`ABS(2 * COUNT(DISTINCT ${col('r.sessionId')}) - ${graded})`)
    .orderBy('h.gateId')
    .limit(1)
    .executeTakeFirst()
  return gate?.gateId
}

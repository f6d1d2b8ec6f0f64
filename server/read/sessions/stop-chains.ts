import { agent, endsTurn } from '@/core/agents'
import type { CountFilter } from '@/domain/filter'
import type { StopChain } from '@/domain/sessions/stop-chain'
import type { Store } from '@/server/store/database/database'
import { COUNT, col, eb, orElse, plus, subquery } from '@/server/store/database/expressions'
import { allGates } from '@/server/store/gates'
import { joinedRuns, runsMatching, sessionRuns } from '@/server/store/runs/run-filter'
import { GAVE_UP } from '@/server/store/sessions/load-steps'

/** A gate that gives up does so at the turn's next Stop, which is not further off than this. */
const GIVE_UP_WITHIN_MS = 60 * 60 * 1000

/** For each prompt at which a Stop gate blocked, how often it did. Longest first. */
export async function stopChains(db: Store, filter: CountFilter, least = 1): Promise<StopChain[]> {
  const stopGates = (await allGates(db)).filter(({ event }) => endsTurn(agent.eventKind(event))).map(({ id }) => id)
  const gateIds = stopGates.filter((id) => filter.gateIds?.includes(id) ?? true)
  if (gateIds.length === 0) return []
  const blocked = joinedRuns(db)
    .select(['g.id as gateId', 'g.name as gate', col('n.key').as('session'), 'r.sessionId', 'r.promptId'])
    .select(({ fn }) => [
      fn.min('p.name').as('repo'),
      COUNT.as('blocks'),
      fn
        .count<number>(orElse(col('r.reason'), ''))
        .distinct()
        .as('reasons'),
      fn.min('r.seq').as('seq'),
      fn.max('r.startedAt').as('at'),
    ])
    .where(runsMatching(db, { ...filter, gateIds, verdicts: ['block'] }))
    .where('r.sessionId', '>', 0)
    .where('r.promptId', 'is not', null)
    .groupBy(['g.id', 'g.name', 'n.key', 'r.sessionId', 'r.promptId', 'r.agentId'])
    .having(COUNT, '>=', least)
  const chains = await db.sql
    .selectFrom(blocked.as('c'))
    .select(['gateId', 'gate', 'session', 'repo', 'blocks', 'reasons', 'at'])
    .select(({ ref }) => [
      subquery('Run').select('id').where('seq', '=', ref('c.seq')).$asScalar().as('runId'),
      sessionRuns(db)
        .select(COUNT.as('runs'))
        .where('r.sessionId', '=', ref('c.sessionId'))
        .where(eb.between('r.startedAt', ref('c.at'), plus(ref('c.at'), GIVE_UP_WITHIN_MS)))
        .where('r.notes', 'like', `%${GAVE_UP}%`)
        .where('r.promptId', '=', ref('c.promptId'))
        .where('h.gateId', '=', ref('c.gateId'))
        .$asScalar()
        .as('gaveUp'),
    ])
    .orderBy('blocks', 'desc')
    .orderBy('at', 'desc')
    .execute()
  return chains.map((chain) => ({ ...chain, gaveUp: chain.gaveUp > 0 }))
}

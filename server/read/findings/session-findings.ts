import { groupBy } from '@/core/group-by'
import { spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import { silentFindings } from '@/domain/findings/rules/silent'
import { LEAST_LOOP_BLOCKS, stopLoops } from '@/domain/findings/rules/stop-loop'
import { type Workaround, workarounds } from '@/domain/findings/rules/workaround'
import { changesOf } from '@/domain/gates/deployments'
import type { Store } from '@/server/store/database/database'
import { COUNT, col, during, total } from '@/server/store/database/expressions'
import { rememberSetup } from '@/server/store/runs/remember-by-gate'
import { joinSeries, placeMatching } from '@/server/store/runs/series-filter'
import { listDeployments } from '../gates/deployments'
import { removalsIn } from '../inventory/read-fleet'
import { silentGates } from '../inventory/silent-gates'
import { stopChains } from '../sessions/stop-chains'
import { type FindingSource, gateByGate } from './source'

/** What happened before a gate was last changed or removed says nothing of the gate as it is. */
async function sinceLastChange<Case extends { gateId: number; repo: string; at: number }>(
  db: Store,
  filter: Filter,
  cases: Case[],
): Promise<Case[]> {
  if (cases.length === 0) return []
  const { end } = spanOf(filter, db.zone)
  const isRemoved = await removalsIn(db, filter)
  const kept: Case[][] = []
  for (const [gateId, own] of groupBy(cases, (each) => each.gateId)) {
    const changes = changesOf(await listDeployments(db, { ...filter, gateIds: [gateId] })).filter(({ at }) => at < end)
    kept.push(own.filter(({ repo, at }) => !changes.some((change) => change.at > at && change.repo === repo)))
  }
  return kept.flat().filter((each) => !isRemoved(each))
}

/** The latest first. */
async function listWorkarounds(db: Store, filter: Filter): Promise<Workaround[]> {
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

/** They come with transcripts, which may change no gate's runs. These sums change if one comes, goes or moves. */
async function rememberedWorkarounds(db: Store, filter: Filter): Promise<Workaround[]> {
  const held = await db.sql
    .selectFrom('Workaround')
    .innerJoin('Run as r', 'r.seq', 'runSeq')
    .select([COUNT.as('rows'), total(col('r.seq')).as('runs'), total(col('r.seriesId')).as('series')])
    .execute()
  return rememberSetup(db, ['workarounds', filter, held], () => listWorkarounds(db, filter))
}

const stopLoopFindings = gateByGate('stop loops', async (db, filter) =>
  stopLoops(await sinceLastChange(db, filter, await stopChains(db, filter, LEAST_LOOP_BLOCKS))),
)

export const sessionFindings: FindingSource = async (db, filter, now) => [
  ...silentFindings(await silentGates(db, filter, now)),
  ...(await stopLoopFindings(db, filter, now)),
  ...workarounds(await sinceLastChange(db, filter, await rememberedWorkarounds(db, filter))),
]

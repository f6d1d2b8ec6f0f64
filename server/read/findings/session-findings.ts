import { groupBy } from '@/core/group-by'
import { spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import { silentFindings } from '@/domain/findings/rules/silent'
import { LEAST_LOOP_BLOCKS, stopLoops } from '@/domain/findings/rules/stop-loop'
import { workarounds } from '@/domain/findings/rules/workaround'
import { changesOf } from '@/domain/gates/deployments'
import type { Store } from '@/server/store/database/database'
import { listDeployments } from '../gates/deployments'
import { silentGates } from '../inventory/silent-gates'
import { listWorkarounds } from '../sessions/list-workarounds'
import { stopChains } from '../sessions/stop-chains'
import { type FindingSource, gateByGate, removalsIn } from './source'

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

const stopLoopFindings = gateByGate('stop loops', async (db, filter) =>
  stopLoops(await sinceLastChange(db, filter, await stopChains(db, filter, LEAST_LOOP_BLOCKS))),
)

export const sessionFindings: FindingSource = async (db, filter, now) => [
  ...silentFindings(await silentGates(db, filter, now)),
  ...(await stopLoopFindings(db, filter, now)),
  ...workarounds(await sinceLastChange(db, filter, await listWorkarounds(db, filter))),
]

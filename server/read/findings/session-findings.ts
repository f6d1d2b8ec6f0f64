import { groupBy } from '@/core/group-by'
import { spanOf } from '@/domain/days'
import { silentFindings } from '@/domain/findings/rules/silent'
import { LEAST_LOOP_BLOCKS, stopLoops } from '@/domain/findings/rules/stop-loop'
import { workarounds } from '@/domain/findings/rules/workaround'
import { changesOf } from '@/domain/gates/deployments'
import type { Store } from '@/server/store/database/database'
import { listDeployments } from '../gates/deployments'
import { silentGates } from '../inventory/silent-gates'
import { listWorkarounds } from '../sessions/list-workarounds'
import { stopChains } from '../sessions/stop-chains'
import type { FindingSource } from './source'

/** What happened before a gate was last changed says nothing of the gate as it is. */
async function sinceLastChange<Case extends { gateId: number; repo: string; at: number }>(
  db: Store,
  cases: Case[],
  end: number,
): Promise<Case[]> {
  const kept: Case[][] = []
  for (const [gateId, own] of groupBy(cases, (each) => each.gateId)) {
    const changes = changesOf(await listDeployments(db, { gateId })).filter(({ at }) => at < end)
    kept.push(own.filter(({ repo, at }) => !changes.some((change) => change.at > at && change.repo === repo)))
  }
  return kept.flat()
}

export const sessionFindings: FindingSource = async (db, filter, now) => {
  const { end } = spanOf(filter, db.zone)
  return [
    ...silentFindings(await silentGates(db, filter, now)),
    ...stopLoops(await sinceLastChange(db, await stopChains(db, filter, LEAST_LOOP_BLOCKS), end)),
    ...workarounds(await sinceLastChange(db, await listWorkarounds(db, filter), end)),
  ]
}

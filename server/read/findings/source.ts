import type { CountFilter, Filter } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import type { Deployment } from '@/domain/gates/deployments'
import type { Fleet } from '@/domain/inventory/wiring'
import type { Store } from '@/server/store/database/database'
import { remember } from '@/server/store/database/remember'
import { listDeployments } from '../gates/deployments'
import { readFleet } from '../inventory/read-fleet'

/** Gathers the facts for one family of rules, and applies them. Given a gate, it may leave the others out. */
export type FindingSource = (db: Store, filter: Filter, now: number, gateId?: number) => Promise<Finding[]>

// Facts that several families need. They are read once, and shared: do not change them.

export function fleetOf(db: Store, { from, to }: Filter): Promise<Fleet> {
  return remember(db, ['fleet', from, to], () => readFleet(db, { from, to }))
}

/** Of the filter's repo and gates, whatever its range. Oldest first. */
export async function deploymentsIn(db: Store, { repo, gateIds }: CountFilter): Promise<Deployment[]> {
  const all = await remember(db, ['deployments', repo], () => listDeployments(db, { repo }))
  return gateIds ? all.filter(({ gateId }) => gateIds.includes(gateId)) : all
}

/** Gives a test of whether a gate left a repo's settings within the range, and after `at`. */
export async function removalsIn(db: Store, filter: Filter) {
  const { wirings, removed } = await fleetOf(db, filter)
  return ({ gateId, repo, at }: { gateId: number; repo: string; at: number }): boolean => {
    const isOwn = (wiring: Fleet['wirings'][number]): boolean => wiring.gate.id === gateId && wiring.repo === repo
    return removed.some((wiring) => isOwn(wiring) && (wiring.until ?? 0) >= at) && !wirings.some(isOwn)
  }
}

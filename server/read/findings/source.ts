import { spanOf } from '@/domain/days'
import type { CountFilter, Filter } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import type { Fleet } from '@/domain/inventory/wiring'
import type { Store } from '@/server/store/database/database'
import { type Ground, rememberByGate } from '@/server/store/runs/remember-by-gate'
import { readFleet } from '../inventory/read-fleet'

/** Gathers the facts for one family of rules, and applies them. Given a gate, it may leave the others out. */
export type FindingSource = (db: Store, filter: Filter, now: number, gateId?: number) => Promise<Finding[]>

/** For rules that go by one gate's runs alone, and not by the clock. A gate is judged again only when those change. */
export function gateByGate(
  name: string,
  judge: (db: Store, filter: CountFilter, now: number) => Promise<Finding[]>,
  ground?: Ground,
): FindingSource {
  return (db, filter, now, gateId) => {
    // Whether the range is over is all that the clock may tell.
    const question = [name, filter, spanOf(filter, db.zone).end <= now]
    const wanted = gateId === undefined ? undefined : [gateId]
    return rememberByGate(db, question, wanted, (gateIds) => judge(db, { ...filter, gateIds }, now), ground)
  }
}

/** Gives a test of whether a gate left a repo's settings within the range, and after `at`. */
export async function removalsIn(db: Store, filter: Filter) {
  const { wirings, removed } = await readFleet(db, filter)
  return ({ gateId, repo, at }: { gateId: number; repo: string; at: number }): boolean => {
    const isOwn = (wiring: Fleet['wirings'][number]): boolean => wiring.gate.id === gateId && wiring.repo === repo
    return removed.some((wiring) => isOwn(wiring) && (wiring.until ?? 0) >= at) && !wirings.some(isOwn)
  }
}

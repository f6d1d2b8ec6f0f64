import { spanOf } from '@/domain/days'
import type { CountFilter, Filter } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import type { Store } from '@/server/store/database/database'
import { type Ground, rememberByGate } from '@/server/store/runs/remember-by-gate'

/** Gathers the facts for one family of rules, and applies them. Given a gate, it may leave the others out. */
export type FindingSource = (db: Store, filter: Filter, now: number, gateId?: number) => Promise<Finding[]>

/** Asks them all at once. Their findings keep the order of the sources. */
export function allSources(sources: readonly FindingSource[]): FindingSource {
  return async (...question) => (await Promise.all(sources.map((source) => source(...question)))).flat()
}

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

import { groupBy } from '@/core/group-by'
import { zeroOf } from '@/domain/coverage/guards'
import type { Filter } from '@/domain/filter'
import type { Zero } from '@/domain/gates/gate'
import type { Store } from '@/server/store/database/database'
import { readFleet } from './read-fleet'
import { silentGates } from './silent-gates'
import { repoTest } from './workplaces'

/** The gates that are wired within the filter, each with what a count of zero would mean for it. */
export async function wiredGates(db: Store, filter: Filter): Promise<Map<number, Zero>> {
  const isInView = await repoTest(db, filter)
  const wirings = (await readFleet(db, filter)).wirings.filter(({ repo }) => isInView(repo))
  if (wirings.length === 0) return new Map()
  const silent = new Set((await silentGates(db, filter, Date.now())).map(({ gateId }) => gateId))
  const byGate = groupBy(wirings, ({ gate }) => gate.id)
  return new Map([...byGate].map(([id, own]) => [id, zeroOf(own, silent.has(id))]))
}

import type { Filter } from '@/domain/filter'
import type { Zero } from '@/domain/gate'
import type { Store } from '../database/database'

/** The gates that are wired within the filter, each with what a count of zero would mean for it. */
export async function wiredGates(_db: Store, _filter: Filter): Promise<Map<number, Zero>> {
  return new Map()
}

import type { FalsePositives } from '@/domain/false-positives'
import type { CountFilter } from '@/domain/filter'
import type { Store } from '../database/database'

/** The false positives of each gate, given how often each fired within the filter. */
export async function falsePositivesByGate(
  _db: Store,
  _filter: CountFilter,
  fires: Map<number, number>,
): Promise<Map<number, FalsePositives>> {
  const none = { labelled: 0, wrong: 0, ratio: null, estimate: null, low: null, high: null }
  return new Map([...fires.keys()].map((gateId) => [gateId, none]))
}

import type { GateCost } from '@/domain/compare/cost'
import type { CountFilter } from '@/domain/filter'
import type { GateFigures } from '@/domain/gate'
import type { Store } from '../database/database'
import { afterBlocks } from './after-blocks'
import { timeAdded } from './time-added'

/** `gate` holds the figures of the same filter. */
export async function gateCost(db: Store, filter: CountFilter, gate: GateFigures): Promise<GateCost> {
  return {
    timeAdded: gate.latency && (await timeAdded(db, filter)),
    afterBlocks: await afterBlocks(db, filter),
    injectedChars: gate.injectedChars,
  }
}

import type { Filter } from '@/domain/filter'
import type { GateFigures } from '@/domain/gate'
import type { Store } from '@/server/database/database'

/** What each panel of the gate's screen is given. */
export interface PanelProps {
  db: Store
  gate: GateFigures
  /** The screen's filter, narrowed to this gate. */
  filter: Filter & { gateIds: [number] }
  now: number
}

import type { Filter } from '@/domain/filter'
import type { GateFigures } from '@/domain/gates/gate'
import type { Store } from '@/server/store/database/database'

/** What each panel of the gate's screen is given. */
export interface PanelProps {
  db: Store
  gate: GateFigures
  /** The screen's filter, narrowed to this gate. */
  filter: Filter & { gateIds: [number] }
  now: number
}

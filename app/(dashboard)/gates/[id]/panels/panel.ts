import type { Filter } from '@/domain/filter'
import type { Findings } from '@/domain/findings/finding'
import type { Deployment } from '@/domain/gates/deployments'
import type { GateFigures } from '@/domain/gates/gate'
import type { Store } from '@/server/store/database/database'

/** What each panel of the gate's screen is given. */
export interface PanelProps {
  db: Store
  gate: GateFigures
  /** The screen's filter, narrowed to this gate. */
  filter: Filter & { gateIds: [number] }
  now: number
  deployments: Deployment[]
  findings: Findings
}

import type { ReplayReport } from '@/hooks-client/protocol/replay'

export interface Replay extends ReplayReport {
  id: number
  ranAt: number
}

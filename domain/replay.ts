import type { ReplayReport } from '@/core/wire/replay'

export const REPLAYS_KEPT = 10

export interface Replay extends ReplayReport {
  id: number
  ranAt: number
}

import type { Role } from '@/hooks-client/protocol/vocabulary'
import type { FalsePositives } from './false-positives'
import type { Figures } from './figures'
import type { Unattributed } from './unattributed'

export interface Gate {
  id: number
  name: string
  event: string
  role: Role
  description: string
  archived: boolean
}

/** Why a wired gate has no runs. */
export type Zero = 'never matched' | 'could not start' | 'not observed'

export interface GateFigures extends Gate, Figures, Unattributed {
  falsePositives: FalsePositives
  /** Null where it has runs. */
  zero: Zero | null
}

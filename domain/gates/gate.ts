import type { Role } from '@/core/vocabulary'
import type { FalsePositives } from '../false-positives'
import type { Figures } from '../figures'
import type { Unattributed } from '../unattributed'

export interface Gate {
  id: number
  name: string
  event: string
  role: Role
  description: string
  archived: boolean
}

/** Why a gate has no runs that count. */
export type Zero = 'never matched' | 'could not start' | 'not observed' | 'only without effect'

export interface GateFigures extends Gate, Figures, Unattributed {
  falsePositives: FalsePositives
  /** Null where it has runs. */
  zero: Zero | null
}

/** Gates for a menu. Two that share a name are told apart by their event. */
export function gateOptions(gates: readonly Gate[]): { value: string; label: string }[] {
  return gates.map(({ id, name, event }) => ({
    value: String(id),
    label: gates.some((other) => other.name === name && other.id !== id) ? `${name} (${event})` : name,
  }))
}

/** The gate that a run, a flag or any other row names. */
export function gateOf({ gateId, gate }: { gateId: number; gate: string }): Pick<Gate, 'id' | 'name'> {
  return { id: gateId, name: gate }
}

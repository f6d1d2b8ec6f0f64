import type { Gate } from './gate'

/** Gates for a menu. Two that share a name are told apart by their event. */
export function gateOptions(gates: readonly Gate[]): { value: string; label: string }[] {
  return gates.map(({ id, name, event }) => ({
    value: String(id),
    label: gates.some((other) => other.name === name && other.id !== id) ? `${name} (${event})` : name,
  }))
}

import { clip } from '@/core/clip'
import type { Gate } from '@/domain/gates/gate'

export const MOST_GATES = 200
const LABEL_CHARS = 100

export type GateLabels = { gate: string; event: string }

/** The oldest gates get labels of their own and the rest share one, so that a new gate never moves an old one's counts. */
export function gateLabeller(gates: readonly Gate[]): (gateId: number) => GateLabels {
  const own = new Map(
    gates
      .toSorted((a, b) => a.id - b.id)
      .slice(0, MOST_GATES)
      .map(({ id, name, event }) => [id, { gate: clip(name, LABEL_CHARS), event: clip(event, LABEL_CHARS) }]),
  )
  return (gateId) => own.get(gateId) ?? { gate: '(other)', event: '(other)' }
}

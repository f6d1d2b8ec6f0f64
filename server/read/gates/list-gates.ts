import { groupBy } from '@/core/group-by'
import type { FalsePositives } from '@/domain/false-positives'
import { figuresOf } from '@/domain/figures'
import type { CountFilter } from '@/domain/filter'
import type { GateFigures } from '@/domain/gates/gate'
import type { Store } from '@/server/store/database/database'
import { allGates } from '@/server/store/gates'
import { countRuns } from '@/server/store/runs/count-runs'
import { wiredGates } from '../inventory/wired-gates'
import { falsePositivesByGate } from '../review/false-positives'
import { allowingForUnattributed } from '../runs/unattributed'

/** Each gate that ran or is wired within the filter, and each that the filter names, with its figures. */
export async function listGates(db: Store, filter: CountFilter): Promise<GateFigures[]> {
  const counts = groupBy(
    await countRuns(db, filter, ['gateId', 'verdict', 'fault'], { durations: true }),
    (count) => count.gateId,
  )
  const zeros = await wiredGates(db, filter)
  const counted = (await allGates(db))
    .filter(({ id }) => filter.gateIds?.includes(id) ?? (counts.has(id) || zeros.has(id)))
    .map((gate) => ({ ...gate, ...figuresOf(counts.get(gate.id) ?? []) }))
  const gates = await allowingForUnattributed(db, filter, counted, (gate, fires) => fires.gateId === gate.id)
  const falsePositives = await falsePositivesByGate(db, filter, new Map(gates.map(({ id, fires }) => [id, fires])))
  return gates.map((gate) => ({
    ...gate,
    falsePositives: falsePositives.get(gate.id) as FalsePositives,
    zero: gate.runs > 0 ? null : (zeros.get(gate.id) ?? null),
  }))
}

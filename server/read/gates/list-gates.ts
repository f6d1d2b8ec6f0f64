import { groupBy } from '@/core/group-by'
import { zeroOf } from '@/domain/coverage/guards'
import type { FalsePositives } from '@/domain/false-positives'
import { figuresOf } from '@/domain/figures'
import type { CountFilter, Filter } from '@/domain/filter'
import type { GateFigures, Zero } from '@/domain/gates/gate'
import type { Store } from '@/server/store/database/database'
import { allGates } from '@/server/store/gates'
import { countRuns } from '@/server/store/runs/count-runs'
import { rememberAwhile } from '@/server/store/runs/remember-awhile'
import { readFleet } from '../inventory/read-fleet'
import { silentGates } from '../inventory/silent-gates'
import { repoTest } from '../inventory/workplaces'
import { falsePositivesByGate } from '../review/false-positives'
import { allowingForUnattributed } from '../runs/unattributed'

/** The gates that are wired within the filter, each with what a count of zero would mean for it. */
async function wiredGates(db: Store, filter: Filter): Promise<Map<number, Zero>> {
  const isInView = await repoTest(db, filter)
  const wirings = (await readFleet(db, filter)).wirings.filter(({ repo }) => isInView(repo))
  if (wirings.length === 0) return new Map()
  const silent = new Set((await silentGates(db, filter, Date.now())).map(({ gateId }) => gateId))
  const byGate = groupBy(wirings, ({ gate }) => gate.id)
  return new Map([...byGate].map(([id, own]) => [id, zeroOf(own, silent.has(id))]))
}

/** Each gate that ran or is wired within the filter, and each that the filter names, with its figures. */
export async function listGates(db: Store, filter: CountFilter): Promise<GateFigures[]> {
  const counts = groupBy(
    await countRuns(db, filter, ['gateId', 'verdict', 'fault'], { durations: true }),
    (count) => count.gateId,
  )
  const zeros = await rememberAwhile(db, ['wired gates', filter], () => wiredGates(db, filter))
  const counted = (await allGates(db))
    .filter(({ id }) => filter.gateIds?.includes(id) ?? (counts.has(id) || zeros.has(id)))
    .map((gate) => ({ ...gate, ...figuresOf(counts.get(gate.id) ?? []) }))
  const gates = await allowingForUnattributed(db, filter, counted, (gate, fires) => fires.gateId === gate.id)
  const falsePositives = await falsePositivesByGate(db, filter, new Map(gates.map(({ id, fires }) => [id, fires])))
  const muted = new Set((await countRuns(db, { ...filter, enforced: false }, ['gateId'])).map(({ gateId }) => gateId))
  return gates.map((gate) => ({
    ...gate,
    falsePositives: falsePositives.get(gate.id) as FalsePositives,
    zero: gate.runs > 0 ? null : muted.has(gate.id) ? 'only without effect' : (zeros.get(gate.id) ?? null),
  }))
}

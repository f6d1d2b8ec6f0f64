import { groupBy } from '@/core/group-by'
import type { Filter } from '@/domain/filter'
import { byHealth, type JudgedGate } from '@/domain/findings/gate-health'
import { healthInMode, modeTroubles } from '@/domain/modes/health'
import type { Store } from '@/server/store/database/database'
import { listGates } from '../gates/list-gates'
import { listPeriods } from '../modes/periods'
import { listFindings } from './list-findings'

/** The gates within a filter that are not archived, each with the health that every screen shows for it. */
export async function gatesByHealth(db: Store, filter: Filter, now: number): Promise<JudgedGate[]> {
  const gates = (await listGates(db, filter)).filter(({ archived }) => !archived)
  const periods = groupBy(await listPeriods(db, filter), ({ gateId }) => gateId)
  return byHealth(gates, await listFindings(db, filter, now)).map((gate) => ({
    ...gate,
    health: healthInMode(gate.health, periods.get(gate.id) ?? [], now),
    troubles: [...modeTroubles(periods.get(gate.id) ?? [], now), ...gate.troubles],
  }))
}

import type { Filter } from '@/domain/filter'
import { byHealth, type JudgedGate } from '@/domain/findings/gate-health'
import type { Store } from '@/server/store/database/database'
import { listGates } from '../gates/list-gates'
import { listFindings } from './list-findings'

/** The gates within a filter that are not archived, each with the health that every screen shows for it. */
export async function gatesByHealth(db: Store, filter: Filter, now: number): Promise<JudgedGate[]> {
  const gates = (await listGates(db, filter)).filter(({ archived }) => !archived)
  return byHealth(gates, await listFindings(db, filter, now))
}

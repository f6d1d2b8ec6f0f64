import { narrowFleet } from '@/domain/coverage/wiring'
import { coverageGap } from '@/domain/findings/inventory/coverage-gap'
import { misconfigured } from '@/domain/findings/inventory/misconfigured'
import { notWrapped } from '@/domain/findings/inventory/not-wrapped'
import { vanished } from '@/domain/findings/inventory/vanished'
import { readFleet } from '../inventory/read-fleet'
import { repoTest } from '../inventory/workplaces'
import type { FindingSource } from './source'

export const inventoryFindings: FindingSource = async (db, filter) => {
  const fleet = await readFleet(db, filter)
  const isInView = await repoTest(db, filter)
  const view = narrowFleet(fleet, isInView)
  return [...misconfigured(view), ...vanished(view), ...notWrapped(view), ...coverageGap(fleet, isInView)]
}

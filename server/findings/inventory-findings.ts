import { narrowFleet } from '@/domain/coverage/wiring'
import { gapFindings } from '@/domain/findings/inventory/coverage-gap'
import { misconfigured } from '@/domain/findings/inventory/misconfigured'
import { unwrappedFindings } from '@/domain/findings/inventory/not-wrapped'
import { vanishedFindings } from '@/domain/findings/inventory/vanished'
import { readFleet } from '../inventory/read-fleet'
import { repoTest } from '../inventory/workplaces'
import type { FindingSource } from './source'

export const inventoryFindings: FindingSource = async (db, filter) => {
  const fleet = await readFleet(db, filter)
  const isInView = await repoTest(db, filter)
  const view = narrowFleet(fleet, isInView)
  return [
    ...misconfigured(view),
    ...vanishedFindings(view),
    ...unwrappedFindings(view),
    ...gapFindings(fleet, isInView),
  ]
}

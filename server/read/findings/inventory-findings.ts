import { gapFindings } from '@/domain/findings/rules/coverage-gap'
import { misconfigured } from '@/domain/findings/rules/misconfigured'
import { unwrappedFindings } from '@/domain/findings/rules/not-wrapped'
import { vanishedFindings } from '@/domain/findings/rules/vanished'
import { narrowFleet } from '@/domain/inventory/wiring'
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

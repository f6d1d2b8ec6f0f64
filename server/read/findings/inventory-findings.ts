import { spanOf } from '@/domain/days'
import { gapFindings } from '@/domain/findings/rules/coverage-gap'
import { failingTests } from '@/domain/findings/rules/failing-test'
import { misconfigured } from '@/domain/findings/rules/misconfigured'
import { unwrappedFindings } from '@/domain/findings/rules/not-wrapped'
import { vanishedFindings } from '@/domain/findings/rules/vanished'
import { narrowFleet } from '@/domain/inventory/wiring'
import { repoTests } from '../gate-tests/repo-tests'
import { repoTest } from '../inventory/workplaces'
import { type FindingSource, fleetOf, removalsIn } from './source'

export const inventoryFindings: FindingSource = async (db, filter) => {
  const fleet = await fleetOf(db, filter)
  const isInView = await repoTest(db, filter)
  const view = narrowFleet(fleet, isInView)
  return [
    ...misconfigured(view),
    ...vanishedFindings(view),
    ...unwrappedFindings(view),
    ...gapFindings(fleet, isInView),
  ]
}

/** What `doctor` stopped saying within the range. */
export const mendedFindings: FindingSource = async (db, filter) => {
  const view = narrowFleet(await fleetOf(db, filter), await repoTest(db, filter))
  return misconfigured({ ...view, remarks: view.mended })
}

export const testFindings: FindingSource = async (db, filter) => {
  const { end } = spanOf(filter, db.zone)
  const failed = (await repoTests(db, filter)).filter(({ failed, ranAt }) => failed > 0 && ranAt < end)
  if (failed.length === 0) return []
  // A test holds until the next, so the gate may have gone long before the range.
  const isRemoved = await removalsIn(db, { ...filter, from: 0 })
  return failingTests(failed.filter((test) => !isRemoved({ ...test, at: test.ranAt })))
}

import { spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import { gapFindings } from '@/domain/findings/rules/coverage-gap'
import { failingTests } from '@/domain/findings/rules/failing-test'
import { misconfigured } from '@/domain/findings/rules/misconfigured'
import { unwrappedFindings } from '@/domain/findings/rules/not-wrapped'
import { vanishedFindings } from '@/domain/findings/rules/vanished'
import { narrowFleet } from '@/domain/inventory/wiring'
import type { Store } from '@/server/store/database/database'
import { rememberSetup } from '@/server/store/runs/remember-by-gate'
import { repoTests } from '../gate-tests/repo-tests'
import { readFleet, removalsIn } from '../inventory/read-fleet'
import { repoTest } from '../inventory/workplaces'
import type { FindingSource } from './source'

/** A persona's repos follow from its sessions. Otherwise only the setup counts. */
export const inventoryFindings: FindingSource = (db, filter) => {
  const { from, to, repo, persona } = filter
  const work = () => fromSettings(db, filter)
  return persona === undefined ? rememberSetup(db, ['inventory findings', from, to, repo], work) : work()
}

async function fromSettings(db: Store, filter: Filter): Promise<Finding[]> {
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

/** What `doctor` stopped saying within the range. */
export const mendedFindings: FindingSource = async (db, filter) => {
  const view = narrowFleet(await readFleet(db, filter), await repoTest(db, filter))
  return misconfigured({ ...view, remarks: view.mended })
}

export const testFindings: FindingSource = async (db, filter) => {
  const { end } = spanOf(filter, db.zone)
  const { repo } = filter
  // Runs change only whether a test is out of date, which no finding reads.
  const tests = await rememberSetup(db, ['tests', repo], () => repoTests(db, { repo }))
  const failed = tests.filter(({ failed, ranAt }) => failed > 0 && ranAt < end)
  if (failed.length === 0) return []
  // A test holds until the next, so the gate may have gone long before the range.
  const isRemoved = await removalsIn(db, { ...filter, from: 0 })
  return failingTests(failed.filter((test) => !isRemoved({ ...test, at: test.ranAt })))
}

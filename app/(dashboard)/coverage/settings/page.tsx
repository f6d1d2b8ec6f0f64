import { SettingsFindings } from '@/components/coverage/settings-findings'
import { PageHeader } from '@/components/shell/page-header'
import { misconfigured } from '@/domain/findings/rules/misconfigured'
import { narrowFleet } from '@/domain/inventory/wiring'
import { findingStep } from '@/domain/remedies/finding-step'
import { whereaboutsIn } from '@/server/read/findings/commands'
import { readFleet } from '@/server/read/inventory/read-fleet'
import { repoTest } from '@/server/read/inventory/workplaces'
import { screen } from '../../screen'

export default screen(async ({ db, filter }) => {
  const fleet = narrowFleet(await readFleet(db, filter), await repoTest(db, filter))
  const where = await whereaboutsIn(db, filter)
  const findings = misconfigured(fleet).map((finding) => ({ ...finding, command: findingStep(finding, where) }))
  return (
    <>
      <PageHeader title="Settings check" subtitle="What the latest scan found, by file and line." />
      <SettingsFindings findings={findings} scanned={fleet.repos.length} />
    </>
  )
})

import { SettingsFindings } from '@/components/coverage/settings-findings'
import { PageHeader } from '@/components/ui/page-header'
import { narrowFleet } from '@/domain/coverage/wiring'
import { misconfigured } from '@/domain/findings/inventory/misconfigured'
import { readFleet } from '@/server/inventory/read-fleet'
import { repoTest } from '@/server/inventory/workplaces'
import { screen } from '../../screen'

export default screen(async ({ db, filter }) => {
  const fleet = narrowFleet(await readFleet(db, filter), await repoTest(db, filter))
  return (
    <>
      <PageHeader title="Settings check" subtitle="What the latest scan found, by file and line." />
      <SettingsFindings findings={misconfigured(fleet)} scanned={fleet.repos.length} />
    </>
  )
})

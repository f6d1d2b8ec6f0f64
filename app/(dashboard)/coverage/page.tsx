import { BlindSpotList } from '@/components/coverage/blind-spot-list'
import { CoverageMatrix } from '@/components/coverage/coverage-matrix'
import { GapList } from '@/components/coverage/gap-list'
import { SideDoorList, UnguardedList } from '@/components/coverage/unguarded-list'
import { ModList, UnwrappedList } from '@/components/coverage/unseen-lists'
import { StarterOfferList } from '@/components/gate-tests/starter-offer-list'
import { TestStatusCard } from '@/components/gate-tests/test-status-card'
import { PageHeader } from '@/components/shell/page-header'
import { NoteCard } from '@/components/ui/card'
import { FilterLink } from '@/components/ui/filter-link'
import { readCoverage } from '@/server/read/coverage/read-coverage'
import { testStatuses } from '@/server/read/gate-tests/statuses'
import { allRepos } from '@/server/read/runs/places'
import { rememberAwhile } from '@/server/store/runs/remember-awhile'
import { Welcome } from '../_health/welcome'
import { screen } from '../screen'

export default screen(async ({ db, filter, query, now }) => {
  const coverage = await rememberAwhile(db, ['coverage', filter], () => readCoverage(db, filter, now))
  const { byRepo, byAgent, gaps, heldBack, unguarded, sideDoors, hasActivity, scanned } = coverage
  const by = query.by === 'persona' || (query.by === 'agent' && byAgent) ? query.by : 'repo'
  const matrix = by === 'persona' ? coverage.byPersona : (by === 'agent' && byAgent) || byRepo
  const gates = byRepo.rows.map(({ gate }) => gate)
  const subtitle = (
    <>
      Where is nobody looking?{' '}
      {scanned > 0 && (
        <FilterLink href="/coverage/settings" className="link">
          See what is wrong in the settings
        </FilterLink>
      )}
    </>
  )
  return (
    <>
      <PageHeader title="Coverage" subtitle={subtitle} />
      {(await allRepos(db)).length === 0 ? (
        <Welcome />
      ) : byRepo.columns.length === 0 ? (
        <NoteCard>
          No gate ran in this range, and no settings had been read by its end. Try a later one, or clear a filter.
        </NoteCard>
      ) : (
        <>
          <GapList gaps={gaps} />
          <CoverageMatrix by={by} matrix={matrix} hasAgents={byAgent !== null} />
          <BlindSpotList spots={coverage.blindSpots} />
          <div className="grid items-start gap-5 lg:auto-cols-fr lg:grid-flow-col">
            <UnguardedList {...{ unguarded, hasActivity, scanned }} />
            <SideDoorList sideDoors={sideDoors} />
          </div>
          <StarterOfferList {...{ unguarded, gaps, heldBack }} />
          <TestStatusCard statuses={await testStatuses(db, gates, filter)} />
          <ModList wirings={coverage.mods} />
          <UnwrappedList wirings={coverage.unwrapped} />
        </>
      )}
    </>
  )
})

import type { ReactNode } from 'react'
import { FlagList } from '@/components/flags/flag-list'
import { AssignPersona } from '@/components/review/assign-persona'
import { Estimate } from '@/components/review/estimate'
import { Card } from '@/components/ui/card'
import { UNASSIGNED } from '@/core/vocabulary'
import type { PlaceKind } from '@/domain/places'
import { flagsWithin } from '@/server/read/flags/flags'
import { progressOf } from '@/server/read/review/sample-cards'
import { allRepos } from '@/server/read/runs/places'
import { allGates } from '@/server/store/gates'
import type { ScreenContext } from '../screen'
import { NotedCard } from './noted-card'

/** What the owner's review says about one repo, persona or agent. */
export async function PlaceExtras({ db, filter, kind }: ScreenContext & { kind: PlaceKind }): Promise<ReactNode> {
  const guards = (await allGates(db)).filter(({ role, archived }) => role === 'guard' && !archived)
  const progress = await progressOf(db, { ...filter, gateIds: guards.map(({ id }) => id) })
  const flags = await flagsWithin(db, filter, 'open')
  const repo = kind === 'repo' && (await allRepos(db)).find(({ name }) => name === filter.repo)
  return (
    <>
      {progress.figure.labelled > 0 && (
        <Card title="False positives" hint="All guards together. The table of gates has each one’s own.">
          <Estimate progress={progress} isPooled />
        </Card>
      )}
      {flags.length > 0 && (
        <Card title="Open flags" hint={`On gates that ran for this ${kind}`} flush>
          <FlagList flags={flags} />
        </Card>
      )}
      <NotedCard db={db} filter={filter} kind="bypass" />
      {repo && (
        <Card>
          <div className="flex flex-wrap items-center justify-between gap-3">
            <p className="wrap-anywhere">
              Runs here that declare no persona count as{' '}
              <span className="font-medium">{repo.persona ?? UNASSIGNED}</span>.
            </p>
            <AssignPersona repo={repo.name} persona={repo.persona} />
          </div>
        </Card>
      )}
    </>
  )
}

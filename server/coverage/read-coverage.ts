import type { Coverage } from '@/domain/coverage/coverage'
import { personaMatrix, repoMatrix } from '@/domain/coverage/matrix'
import { sideDoors } from '@/domain/coverage/side-doors'
import { unguardedActivity } from '@/domain/coverage/unguarded'
import { narrowFleet } from '@/domain/coverage/wiring'
import { distinct, reposOf } from '@/domain/distinct'
import type { Filter } from '@/domain/filter'
import { gapsIn } from '@/domain/findings/inventory/coverage-gap'
import { UNATTRIBUTED } from '@/hooks-client/protocol/vocabulary'
import type { Store } from '../database/database'
import { runFindings } from '../findings/run-findings'
import { readFleet } from '../inventory/read-fleet'
import { repoTest, workplaces } from '../inventory/workplaces'
import { countRuns } from '../queries/count-runs'
import { allGates } from '../queries/gates'
import { silentGates } from '../sessions/silent-gates'
import { activityIn, findBlindSpots } from './activity'
import { refusedEdits } from './guard-fires'

export async function readCoverage(db: Store, filter: Filter, now: number): Promise<Coverage> {
  const fleet = await readFleet(db, filter)
  const isInView = await repoTest(db, filter)
  const view = narrowFleet(fleet, isInView)
  const counts = await countRuns(db, filter, ['gateId', 'repo', 'persona'])
  const silences = await silentGates(db, filter, now)
  const facts = {
    fleet,
    gates: (await allGates(db)).filter(({ archived, name }) => !archived && name !== UNATTRIBUTED),
    recorded: counts.map((count) => ({ ...count, runs: count.runs - count.estimated })).filter(({ runs }) => runs > 0),
    findings: [
      ...(await runFindings(db, filter, now)),
      ...silences.map(({ gateId, repo }) => ({ kind: 'silent' as const, gateId, repos: [repo] })),
    ],
  }
  const activity = await activityIn(db, filter)
  return {
    byRepo: repoMatrix(facts, distinct([...view.repos, ...reposOf(counts)]).sort()),
    byPersona: personaMatrix(facts, [...(await workplaces(db, filter)), ...counts]),
    scanned: view.repos.length,
    hasActivity: activity.length > 0,
    gaps: gapsIn(fleet, isInView),
    unguarded: unguardedActivity(view, activity),
    sideDoors: sideDoors(view, activity, await refusedEdits(db, view)),
    blindSpots: await findBlindSpots(db, view, filter),
    unwrapped: view.wirings.filter(({ wrapped, stoppedBy }) => !wrapped && !stoppedBy),
  }
}

import { countBy } from 'es-toolkit'
import { UNRATED_VERDICTS } from '@/core/vocabulary'
import { figuresOf } from '@/domain/figures'
import type { Filter } from '@/domain/filter'
import { breakages, failsOften, isBreakage, mostRunsWhileBroken } from '@/domain/findings/rules/broken'
import type { VersionInRepo } from '@/domain/findings/rules/judge-gate'
import type { Store } from '@/server/store/database/database'
import { runsOf } from '@/server/store/runs/run-filter'

const outcomeOf = ({ verdict, fault, flaw }: Record<'verdict' | 'fault' | 'flaw', string>): string =>
  `${verdict} ${fault} ${flaw}`

/**
 * A place as it stood at the last moment of the range at which it failed often, where the clean runs since hide that.
 * Only its numbers of runs are of that moment.
 */
export async function whileBroken(db: Store, filter: Filter, place: VersionInRepo): Promise<VersionInRepo> {
  const whole = figuresOf(place.counts)
  const limit = mostRunsWhileBroken(breakages(whole))
  // Estimated runs have no times.
  if (limit === 0 || limit >= whole.runs || whole.estimated + whole.partialRuns > 0) return place
  const runs = await runsOf(db, { ...filter, gateIds: [place.gateId], repo: place.repo, version: place.version })
    .innerJoin('Series as own', 'own.id', 'r.seriesId')
    .select(['own.verdict', 'own.fault', 'own.flaw'])
    .where('own.handlerId', '=', place.handlerId)
    .where('own.verdict', 'not in', UNRATED_VERDICTS)
    .orderBy('r.startedAt')
    .orderBy('r.id')
    .limit(limit)
    .execute()
  const failures = runs.flatMap((run, i) => (isBreakage(run) ? i + 1 : []))
  const last = failures.findLast((nth, i) => failsOften(i + 1, nth))
  if (last === undefined) return place
  const soFar = countBy(runs.slice(0, last), outcomeOf)
  const counts = place.counts.map((count) => ({ ...count, runs: soFar[outcomeOf(count)] ?? 0 }))
  return { ...place, counts: counts.filter(({ runs }) => runs > 0) }
}

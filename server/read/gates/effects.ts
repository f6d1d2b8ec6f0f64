import { uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { isFire } from '@/core/vocabulary'
import { type Day, dayOf } from '@/domain/days'
import { encodeDuration } from '@/domain/durations'
import { figuresOf, type OutcomeCount } from '@/domain/figures'
import type { Filter } from '@/domain/filter'
import type { Effect, SharedChange } from '@/domain/gates/before-after'
import { type Deployment, placeOf } from '@/domain/gates/deployments'
import { UNKNOWN_VERSION } from '@/domain/gates/stints'
import type { Store } from '@/server/store/database/database'
import { eb } from '@/server/store/database/expressions'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'
import { rememberByGate } from '@/server/store/runs/remember-by-gate'
import { runsOf } from '@/server/store/runs/run-filter'
import { listDeployments } from './deployments'

type Who = Pick<Filter, 'persona' | 'agent'>

/** A day's rollup cannot be parted, so on a day that its version came or went twice the runs themselves are counted. */
async function countPartOfDay(db: Store, deployment: Deployment, day: Day, who: Who): Promise<OutcomeCount[]> {
  const { gateId, handlerId, repo, version, firstAt, lastAt } = deployment
  const runs = await runsOf(db, { from: day, to: day, gateIds: [gateId], repo, version, ...who })
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .select(['s.verdict', 's.fault', 'r.durationMs', 'r.injectedChars'])
    .where('s.handlerId', '=', handlerId)
    .where(eb.between('r.startedAt', firstAt, lastAt))
    .execute()
  return runs.map(({ durationMs, ...run }) => ({
    ...figuresOf([]),
    ...run,
    runs: 1,
    fires: Number(isFire(run.verdict)),
    cancelled: Number(run.verdict === 'cancelled'),
    unknown: Number(run.verdict === 'unknown'),
    totalMs: Math.round(durationMs ?? 0),
    durations: durationMs === null || run.verdict === 'cancelled' ? '' : encodeDuration(durationMs),
  }))
}

async function countDeployment(
  db: Store,
  deployment: Deployment,
  all: readonly Deployment[],
  changedAt: number,
  who: Who,
): Promise<OutcomeCount[]> {
  const { gateId, handlerId, repo, version, firstAt, lastAt } = deployment
  const day = (at: number): Day => dayOf(at, db.zone)
  const count = (from: Day, to: Day): Promise<OutcomeCount[]> =>
    countRuns(db, { from, to, gateIds: [gateId], repo, version, ...who }, ['verdict', 'fault'], {
      durations: true,
      among: eb('s.handlerId', '=', handlerId),
    })
  // Imported history has passes that are only estimated, on days before and after its recorded runs.
  if (version === UNKNOWN_VERSION) return count(0, day(changedAt))
  const otherEdges = all
    .filter((other) => other.handlerId === handlerId && other.repo === repo && other.version === version)
    .flatMap((other) => (other.firstAt === firstAt ? [] : [day(other.firstAt), day(other.lastAt)]))
  const [first, last] = [day(firstAt), day(lastAt)]
  const shared = uniq([first, last]).filter((edge) => otherEdges.includes(edge))
  const counts = [await count(first + Number(shared.includes(first)), last - Number(shared.includes(last)))]
  for (const edge of shared) counts.push(await countPartOfDay(db, deployment, edge, who))
  return counts.flat()
}

/**
 * Gives the counts of a deployment that is the only one of its version in its place, and so owns all those runs.
 * Most are, and one query then serves hundreds of repos.
 */
async function wholeLives(db: Store, gateId: number, who: Who, durations: boolean) {
  const by = ['gateId', 'handlerId', 'repo', 'version', 'verdict', 'fault'] as const
  const counted = await rememberByGate(db, ['whole lives', who, durations], [gateId], () =>
    countRuns(db, { ...ALL_TIME, gateIds: [gateId], ...who }, by, { durations }),
  )
  const [counts, deployments] = [groupBy(counted, placeOf), groupBy(await listDeployments(db, { gateId }), placeOf)]
  return (deployment: Deployment): OutcomeCount[] | null => {
    const own = counts.get(placeOf(deployment)) ?? []
    const isAlone = deployment.version !== UNKNOWN_VERSION && deployments.get(placeOf(deployment))?.length === 1
    // Estimated runs may lie outside its days.
    return isAlone && own.every(({ estimated }) => estimated === 0) ? own : null
  }
}

/**
 * Each side is one deployment's whole life, whatever the range on screen. `all` are the gate's deployments.
 * Without `durations` it is quicker, and only the counts and rates hold.
 */
export async function effectOf(
  db: Store,
  { steps, repos }: SharedChange,
  all: readonly Deployment[],
  { persona, agent, durations = true }: Who & { durations?: boolean } = {},
): Promise<Effect> {
  const who = { persona, agent }
  const lifeOf = await wholeLives(db, steps[0]?.after.gateId ?? 0, who, durations)
  const counted: { repo: string; before: OutcomeCount[]; after: OutcomeCount[] }[] = []
  for (const { repo, at, before, after } of steps) {
    counted.push({
      repo,
      before: lifeOf(before) ?? (await countDeployment(db, before, all, at, who)),
      after: lifeOf(after) ?? (await countDeployment(db, after, all, at, who)),
    })
  }
  const sum = (some: typeof counted) => ({
    before: figuresOf(some.flatMap(({ before }) => before)),
    after: figuresOf(some.flatMap(({ after }) => after)),
  })
  return { ...sum(counted), repos: repos.map((repo) => ({ repo, ...sum(counted.filter((own) => own.repo === repo)) })) }
}

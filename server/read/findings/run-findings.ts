import { sql } from 'kysely'
import { groupBy } from '@/core/group-by'
import { FAILURE_VERDICTS, UNATTRIBUTED } from '@/core/vocabulary'
import { spanOf } from '@/domain/days'
import type { CountFilter } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import { judgeGate, RECOVERABLE_KINDS, type VersionInRepo } from '@/domain/findings/rules/judge-gate'
import { deployedAt } from '@/domain/gates/deployments'
import type { Store } from '@/server/store/database/database'
import { allOf, COUNT, col, eb, listOf, subquery } from '@/server/store/database/expressions'
import { allGates } from '@/server/store/gates'
import { countRuns } from '@/server/store/runs/count-runs'
import { listDeployments } from '../gates/deployments'
import type { FindingSource } from './source'
import { withExamples } from './with-examples'

/** Names one version of one handler in one repo, on a series `s` and its repo `p`; `placeOf` writes it alike. */
const PLACE = sql<string>`${col('s.handlerId')} || ' ' || ${col('s.version')} || ' ' || ${col('p.name')}`

function placeOf(handlerId: number, version: string, repo: string): string {
  return `${handlerId} ${version} ${repo}`
}

/** A past range is judged by the versions of its day. */
async function currentWirings(db: Store, filter: CountFilter): Promise<Map<string, VersionInRepo>> {
  const { start, end } = spanOf(filter, db.zone)
  const deployments = await listDeployments(db, { gateId: filter.gateIds?.[0], repo: filter.repo })
  const current = deployedAt(deployments, end)
  const wirings = new Map<string, VersionInRepo>(
    current.map((deployment) => [
      placeOf(deployment.handlerId, deployment.version, deployment.repo),
      Object.assign(deployment, { counts: [], runsSinceFailure: 0 }),
    ]),
  )
  const anyReplaced = deployments.some(
    (deployment) =>
      deployment.lastAt >= start && !wirings.has(placeOf(deployment.handlerId, deployment.version, deployment.repo)),
  )
  const among = anyReplaced ? eb(PLACE, 'in', listOf(db, [...wirings.keys()])) : undefined
  const by = ['handlerId', 'repo', 'version', 'verdict', 'fault', 'flaw'] as const
  for (const count of await countRuns(db, filter, by, { durations: true, among })) {
    // No rule judges a gate by the runs that it was not left to finish.
    if (count.verdict === 'cancelled') continue
    wirings.get(placeOf(count.handlerId, count.version, count.repo))?.counts.push(count)
  }
  return wirings
}

/** For each place where a gate has failed, how many runs it has finished since. */
function cleanStreaks(db: Store, gateId: number, end: number): Promise<{ place: string; runs: number }[]> {
  const place = ['handlerId', 'repoId', 'version'] as const
  const series = subquery('Series').where('grain', '=', 'full')
  const lastRun = subquery('Run')
    .select(eb.fn.max('Run.startedAt').as('at'))
    .where('seriesId', '=', col('Series.id'))
    .where('startedAt', '<', end)
  const failures = series
    .select([...place, eb.fn.max(lastRun.$asScalar()).as('at')])
    .where('handlerId', 'in', subquery('Handler').select('id').where('gateId', '=', gateId))
    .where(eb('Series.verdict', 'in', FAILURE_VERDICTS).or('Series.fault', 'in', ['crash-block', 'crash-pass']))
    .groupBy(place)
  const finished = series
    .select('id')
    .where(allOf(place.map((name) => eb(`Series.${name}`, '=', col(`s.${name}`)))))
    .where('verdict', '<>', 'cancelled')
  const runs = subquery('Run').select(COUNT.as('runs')).where('startedAt', '<', end).where('seriesId', 'in', finished)
  return db.sql
    .selectFrom(failures.as('s'))
    .innerJoin('Repo as p', 'p.id', 's.repoId')
    .select(({ ref }) => [PLACE.as('place'), runs.where('startedAt', '>', ref('s.at')).$asScalar().as('runs')])
    .execute()
}

export const runFindings: FindingSource = async (db, filter, _now, gateId) => {
  const wirings = await currentWirings(db, gateId === undefined ? filter : { ...filter, gateIds: [gateId] })
  const byGate = groupBy(
    [...wirings.values()].filter(({ counts }) => counts.length > 0),
    (wiring) => wiring.gateId,
  )
  const findings: Finding[] = []
  for (const gate of await allGates(db)) {
    const own = byGate.get(gate.id)
    if (!own || gate.name === UNATTRIBUTED) continue
    let found = judgeGate(gate, own)
    // Streaks take the runs themselves to count, so they are read only where they could close a finding.
    if (found.some(({ kind }) => RECOVERABLE_KINDS.includes(kind))) {
      for (const { place, runs } of await cleanStreaks(db, gate.id, spanOf(filter, db.zone).end)) {
        const wiring = wirings.get(place)
        if (wiring) wiring.runsSinceFailure = runs
      }
      found = judgeGate(gate, own)
    }
    findings.push(...(await withExamples(db, filter, gate.id, found)))
  }
  return findings
}

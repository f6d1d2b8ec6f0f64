import { groupBy } from '@/core/group-by'
import { FAILURE_VERDICTS, UNATTRIBUTED, UNRATED_VERDICTS } from '@/core/vocabulary'
import { spanOf } from '@/domain/days'
import type { CountFilter, Filter } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import { broken } from '@/domain/findings/rules/broken'
import { mendedAt } from '@/domain/findings/rules/explained'
import {
  type Charge,
  chargesAgainst,
  evidenceIn,
  findingFor,
  type VersionInRepo,
} from '@/domain/findings/rules/judge-gate'
import { type Deployment, deployedAt, placeOf } from '@/domain/gates/deployments'
import type { Store } from '@/server/store/database/database'
import { allOf, COUNT, col, eb, listOf, subquery } from '@/server/store/database/expressions'
import { allGates } from '@/server/store/gates'
import { giveWay } from '@/server/store/give-way'
import { countRuns } from '@/server/store/runs/count-runs'
import { listDeployments } from '../gates/deployments'
import { readFleet } from '../inventory/read-fleet'
import { dateRuns, PLACE } from './date-runs'
import { shiftsDuring } from './shift-findings'
import { gateByGate } from './source'
import { whileBroken } from './while-broken'
import { withExamples } from './with-examples'

/** What each of `judged` did within the filter, by gate. Of a version that was deployed twice, the later stands for both. */
async function withCounts(
  db: Store,
  filter: CountFilter,
  judged: readonly Deployment[],
): Promise<Map<number, VersionInRepo[]>> {
  const places = new Map<string, VersionInRepo>(
    judged.map((deployment) => [placeOf(deployment), { counts: [], runsSinceFailure: 0, ...deployment }]),
  )
  const { start, end } = spanOf(filter, db.zone)
  const anyLeftOut = (await listDeployments(db, filter)).some(
    (deployment) => deployment.lastAt >= start && deployment.firstAt < end && !places.has(placeOf(deployment)),
  )
  const among = anyLeftOut ? eb(PLACE, 'in', listOf(db, [...places.keys()])) : undefined
  const by = ['handlerId', 'repo', 'agent', 'version', 'verdict', 'fault', 'flaw'] as const
  for (const count of await countRuns(db, filter, by, { durations: true, among })) {
    if (!UNRATED_VERDICTS.includes(count.verdict)) places.get(placeOf(count))?.counts.push(count)
  }
  return groupBy(
    [...places.values()].filter(({ counts }) => counts.length > 0),
    (place) => place.gateId,
  )
}

/** For each place where a gate has failed, how many runs it has finished since. */
function cleanStreaks(db: Store, gateId: number, end: number): Promise<{ place: string; runs: number }[]> {
  const place = ['handlerId', 'repoId', 'version'] as const
  const series = subquery('Series').where('grain', '=', 'full').where(col('Series.enforced'))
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
    .where('verdict', 'not in', UNRATED_VERDICTS)
  const runs = subquery('Run').select(COUNT.as('runs')).where('startedAt', '<', end).where('seriesId', 'in', finished)
  return db.sql
    .selectFrom(failures.as('s'))
    .innerJoin('Repo as p', 'p.id', 's.repoId')
    .select(({ ref }) => [PLACE.as('place'), runs.where('startedAt', '>', ref('s.at')).$asScalar().as('runs')])
    .execute()
}

async function chargesIn(db: Store, byGate: Map<number, VersionInRepo[]>, recoveredBy?: number): Promise<Charge[]> {
  const charges: Charge[] = []
  for (const gate of await allGates(db)) {
    const places = byGate.get(gate.id)
    if (!places || gate.name === UNATTRIBUTED) continue
    await giveWay()
    let found = chargesAgainst(gate, places)
    // Streaks take the runs themselves to count, so they are read only where they could close a finding.
    if (recoveredBy !== undefined && found.some(({ rule }) => rule.recovers)) {
      const streaks = new Map((await cleanStreaks(db, gate.id, recoveredBy)).map(({ place, runs }) => [place, runs]))
      for (const place of places) place.runsSinceFailure = streaks.get(placeOf(place)) ?? 0
      found = chargesAgainst(gate, places)
    }
    charges.push(...found)
  }
  return charges
}

/** Failures that a fault in the settings accounted for end with that fault. */
async function datedFindings(db: Store, filter: Filter, charges: readonly Charge[]): Promise<Finding[]> {
  if (charges.length === 0) return []
  const { mended } = await readFleet(db, filter)
  const evidence = charges.flatMap((charge) =>
    charge.places.map((place) => {
      const mendAt = mendedAt(charge.rule, place, mended)
      const [outcomes, recovers] = [evidenceIn(charge, place), Boolean(charge.rule.recovers)]
      return { charge, place, mendAt, outcomes, recovers, notBefore: Math.max(place.firstAt, mendAt) }
    }),
  )
  const standing = (await dateRuns(db, filter, evidence))
    .filter(({ lastAt, mendAt }) => lastAt >= mendAt)
    .map((each) => ({ ...each, lastAt: Math.max(each.at, each.lastAt) }))
  const findings: Finding[] = []
  for (const [gateId, own] of groupBy(standing, ({ charge }) => charge.gate.id)) {
    const ofGate = [...groupBy(own, ({ charge }) => charge)].map(([charge, dated]) => findingFor(charge, dated))
    findings.push(...(await withExamples(db, filter, gateId, ofGate)))
  }
  return findings
}

/** A past range is judged by the versions of its day. */
export const runFindings = gateByGate('run findings', async (db, filter) => {
  const { end } = spanOf(filter, db.zone)
  const current = deployedAt(await listDeployments(db, filter), end)
  return datedFindings(db, filter, await chargesIn(db, await withCounts(db, filter, current), end))
})

/** Also those of versions that were replaced within the range, of gates that recovered, and the surges and quiets. */
export const runFindingsDuring = gateByGate('run findings during', async (db, filter) => {
  const { end } = spanOf(filter, db.zone)
  const begun = (await listDeployments(db, filter)).filter(({ firstAt }) => firstAt < end)
  const byGate = await withCounts(db, filter, begun)
  const atWorst = new Map<number, VersionInRepo[]>()
  for (const [gateId, places] of byGate) {
    atWorst.set(gateId, await Promise.all(places.map((place) => whileBroken(db, filter, place))))
  }
  const charged = await datedFindings(db, filter, [
    ...(await chargesIn(db, byGate)).filter(({ rule }) => rule !== broken),
    ...(await chargesIn(db, atWorst)).filter(({ rule }) => rule === broken),
  ])
  return [...charged, ...(await shiftsDuring(db, filter))]
})

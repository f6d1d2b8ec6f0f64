import { sumBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { spanOf } from '@/domain/days'
import { falsePositivesOf } from '@/domain/false-positives'
import type { Filter } from '@/domain/filter'
import type { Flag } from '@/domain/flags/flag'
import { reposOf } from '@/domain/format'
import { sharedChanges } from '@/domain/gates/before-after'
import { type Change, changesOf, type Deployment, deployedAt } from '@/domain/gates/deployments'
import { changesAwayFrom, type LeftBehind, type Trouble, troubleShownBy } from '@/domain/gates/left-behind'
import { standingOf } from '@/domain/review/standing'
import { evidenceOf } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { giveWay } from '@/server/store/give-way'
import { onlyFires } from '@/server/store/review/fires'
import { readLimits } from '@/server/store/review/limits'
import { countRuns } from '@/server/store/runs/count-runs'
import { rememberByGate } from '@/server/store/runs/remember-by-gate'
import { listFlags } from '../flags/flags'
import { listDeployments } from '../gates/deployments'
import { effectOf } from '../gates/effects'
import { readLabels } from '../review/false-positives'

/** As `gateId version`. A script's logic is the same in every repo, so labels from all of them count. */
async function failingVersions(db: Store, range: Filter, gateIds?: readonly number[]): Promise<Set<string>> {
  const labels = await readLabels(db, range, ['gateId', 'version'])
  const wrong = labels.counts.filter(({ label, gateId }) => label === 'wrong' && (gateIds?.includes(gateId) ?? true))
  if (wrong.length === 0) return new Set()
  const limits = await readLimits(db, range.labelledBefore)
  const doubted = wrong.map(({ gateId }) => gateId)
  const counts = await countRuns(db, onlyFires({ ...range, gateIds: doubted }), ['gateId', 'version'])
  const failing = wrong.filter(({ gateId, version }) => {
    const isOwn = (row: { gateId: number; version: string }): boolean =>
      row.gateId === gateId && row.version === version
    const fires = sumBy(counts.filter(isOwn), (count) => count.fires)
    return standingOf(falsePositivesOf(evidenceOf(labels, fires, isOwn)), limits) === 'failing'
  })
  return new Set(failing.map(({ gateId, version }) => `${gateId} ${version}`))
}

/** A flag that was fixed with no change of version was not about the script. */
function stillStands({ status, changes }: Flag): boolean {
  return status === 'open' || (status === 'fixed' && changes.length > 0)
}

async function troubleShownElsewhere(db: Store, away: Change[], deployments: Deployment[]): Promise<Trouble | null> {
  const latest = sharedChanges(away).at(-1)
  return latest ? troubleShownBy(await effectOf(db, latest, deployments, { durations: false })) : null
}

/** A scan may have seen an edit that has not run yet. */
function isStillWired({ version, wired }: Deployment): boolean {
  return !wired || wired.versions.includes(version)
}

/** Over the whole fleet, as it stood when the range ended. */
export function listLeftBehind(db: Store, { from, to, labelledBefore }: Filter): Promise<LeftBehind[]> {
  const range = { from, to, labelledBefore }
  return rememberByGate(
    db,
    ['left behind', range],
    undefined,
    (gateIds) => findLeftBehind(db, range, gateIds),
    'review',
  )
}

async function findLeftBehind(db: Store, range: Filter, gateIds?: readonly number[]): Promise<LeftBehind[]> {
  const { end } = spanOf(range, db.zone)
  const failing = await failingVersions(db, range, gateIds)
  const flags = (await listFlags(db, { gateIds })).filter((flag) => flag.raisedAt < end && stillStands(flag))
  const begun = (await listDeployments(db, { gateIds })).filter(({ firstAt }) => firstAt < end)
  const found: LeftBehind[] = []
  for (const [gateId, deployments] of groupBy(begun, (each) => each.gateId)) {
    await giveWay()
    const changes = changesOf(deployments)
    const held = deployedAt(deployments, end).filter(
      (each) => each.version && (each.until !== null || isStillWired(each)),
    )
    for (const [version, places] of groupBy(held, (each) => each.version)) {
      const away = changesAwayFrom(version, changes, held)
      const raised = flags.flatMap((flag) => (flag.gateId === gateId && flag.version === version ? flag.raisedAt : []))
      const judged = failing.has(`${gateId} ${version}`) ? 'fails review' : raised.length > 0 ? 'was flagged' : null
      const trouble = judged ?? (await troubleShownElsewhere(db, away, deployments))
      if (!trouble) continue
      const knownAt = Math.max(away[0]?.at ?? 0, judged === 'was flagged' ? Math.min(...raised) : 0)
      const since = new Map(places.toReversed().map(({ repo, firstAt }) => [repo, Math.max(firstAt, knownAt)]))
      found.push({ gateId, version, trouble, repos: reposOf(places), movedOn: reposOf(away), since })
    }
  }
  return found
}

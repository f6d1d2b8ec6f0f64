import { maxBy, uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { PAUSE_MS, QUIET_MS, type Stint, UNKNOWN_VERSION } from './stints'

/** A stint of one of a gate's handlers, with how it was wired. */
export interface GateStint extends Stint {
  gateId: number
  handlerId: number
  /** The name that the handler arrived with, which an edit of its command's arguments keeps. */
  handlerName: string
  /** The handler's own name for its event. */
  event: string
  repo: string
  script: string | null
  condition: string | null
  timeout: number | null
  async: boolean
  /** What scans saw of the handler in this repo, if anything. `until` is null while it is wired, with these `versions`. */
  wired: { since: number; until: number | null; versions: string[] } | null
}

/** A version of a gate in a repo, from its first run until another took its place. A revert is a new one. */
export interface Deployment extends GateStint {
  /** When it was replaced or unwired. Null while it is current. */
  until: number | null
}

export type Place = Pick<Deployment, 'handlerId' | 'version' | 'repo'>

export function placeOf({ handlerId, version, repo }: Place): string {
  return `${handlerId} ${version} ${repo}`
}

function isKnown({ version }: Stint): boolean {
  return version !== UNKNOWN_VERSION
}

/** Whether `other` had the place of a version between two of its stints. If not, the gate was only idle. */
function cameBetween(other: GateStint, before: GateStint, after: GateStint): boolean {
  if (!isKnown(other) || other.version === before.version) return false
  if (other.lastAt <= before.lastAt || other.firstAt >= after.firstAt) return false
  const fitsBetween = other.firstAt > before.lastAt && other.lastAt < after.firstAt
  if (other.handlerId !== before.handlerId && !(fitsBetween && takesOver(other, before))) return false
  const isSameCheckout = [other.firstIn, other.lastIn].includes(before.lastIn)
  return !isKnown(before) || isSameCheckout || before.lastIn !== after.firstIn
}

function joinAcrossQuiet(stints: readonly GateStint[]): Deployment[] {
  const joined: Deployment[] = []
  const latest = new Map<string, Deployment>()
  for (const stint of stints) {
    const key = `${stint.handlerId} ${stint.version}`
    const last = latest.get(key)
    if (last && stint.firstAt - last.lastAt > QUIET_MS && !stints.some((other) => cameBetween(other, last, stint))) {
      Object.assign(last, { lastAt: stint.lastAt, lastIn: stint.lastIn })
    } else {
      // Where a spread comes first and fields are added, Node 20 gives each copy a layout of its own, which is slow to read.
      const deployment = { until: null, ...stint }
      joined.push(deployment)
      latest.set(key, deployment)
    }
  }
  return joined
}

/** Two commands of one gate may be wired side by side, so it takes more than a later start to replace one. */
function takesOver(newer: GateStint, older: GateStint): boolean {
  // Under another name of the event, it is another agent's.
  if (newer.event !== older.event) return false
  if (older.wired && newer.wired && older.wired.since !== newer.wired.since) {
    const end = ({ wired }: GateStint): number => wired?.until ?? Number.POSITIVE_INFINITY
    if (end(older) <= newer.wired.since || end(newer) <= older.wired.since) return true
  }
  if (older.wired) return older.wired.until !== null && !newer.wired
  return newer.handlerName === older.handlerName || newer.lastAt - older.lastAt > QUIET_MS
}

function replaces(newer: GateStint, older: GateStint): boolean {
  const outlastsBy = newer.lastAt - older.lastAt
  if (outlastsBy <= 0) return false
  if (newer.handlerId !== older.handlerId) {
    return newer.firstAt > older.lastAt && (isKnown(newer) || !isKnown(older)) && takesOver(newer, older)
  }
  if (newer.version === older.version || !isKnown(older)) return true
  if (!isKnown(newer)) return false
  const beganAfter = newer.firstAt >= older.lastAt
  if (beganAfter && newer.firstIn === older.lastIn) return true
  if (newer.lastIn === older.lastIn && outlastsBy > PAUSE_MS) return true
  // It ran in another worktree, which says nothing of a version that a scan still finds in the repo.
  return !older.wired?.versions.includes(older.version) && (beganAfter || outlastsBy > QUIET_MS)
}

function successorOf<Each extends GateStint>(older: Each, place: readonly Each[]): Each | undefined {
  const newer = place.filter((other) => replaces(other, older))
  // A version that was there first only goes on, and one in the same checkout comes before one in another worktree.
  const later = newer.filter(({ firstAt }) => firstAt > older.firstAt)
  return later.find(({ firstIn, lastIn }) => [firstIn, lastIn].includes(older.lastIn)) ?? later[0] ?? newer[0]
}

function byPlace<Each extends GateStint>(all: readonly Each[]): Each[][] {
  return [...groupBy(all, ({ gateId, repo }) => `${gateId} ${repo}`).values()]
}

function oldestFirst(a: GateStint, b: GateStint): number {
  return (
    a.firstAt - b.firstAt || a.lastAt - b.lastAt || a.repo.localeCompare(b.repo) || a.version.localeCompare(b.version)
  )
}

/** Oldest first. */
export function deploymentsOf(stints: readonly GateStint[]): Deployment[] {
  const places = byPlace(stints.toSorted(oldestFirst)).map(joinAcrossQuiet)
  for (const place of places) {
    for (const deployment of place) {
      const { lastAt, wired } = deployment
      const replacedAt = successorOf(deployment, place)?.firstAt
      const unwiredAt = wired?.until && wired.until >= lastAt ? wired.until : null
      deployment.until = replacedAt === undefined ? unwiredAt : Math.max(lastAt, replacedAt)
    }
  }
  return places.flat().sort(oldestFirst)
}

/** The deployments that held just before a moment; by default, those that hold now. */
export function deployedAt(deployments: readonly Deployment[], at = Number.POSITIVE_INFINITY): Deployment[] {
  return deployments.filter(({ firstAt, until }) => firstAt < at && (until === null || until >= at))
}

/** One version of a gate taking the place of another, in one repo. */
export interface Change {
  repo: string
  /** When the new version first ran there. */
  at: number
  before: Deployment
  after: Deployment
  /** The repo had run the new version before. */
  isRevert: boolean
}

function predecessorOf(
  after: Deployment,
  place: readonly Deployment[],
  followed: Deployment[],
): Deployment | undefined {
  const earlier = place.filter(({ firstAt }) => firstAt < after.firstAt)
  // Only the first known version follows the unknown one: a stray run whose script nobody saw is no change.
  if (!earlier.some(isKnown)) {
    return earlier.findLast((older) => older.handlerId === after.handlerId || replaces(after, older))
  }
  const closest = [
    followed.filter(({ handlerId, lastIn }) => handlerId === after.handlerId && lastIn === after.firstIn),
    followed.filter(({ handlerId }) => handlerId === after.handlerId),
    followed,
  ].find(({ length }) => length > 0)
  return maxBy(closest ?? [], ({ lastAt }) => lastAt)
}

/** Oldest first. A version that runs beside another, or the same script under another command, is no change. */
export function changesOf(deployments: readonly Deployment[]): Change[] {
  const changes = byPlace(deployments).flatMap((place) => {
    const known = place.filter(isKnown)
    const followed = groupBy(known, (older) => successorOf(older, known))
    return known.flatMap((after) => {
      // A command that only fell quiet is over, but nothing shows that this one was its new version.
      const replaced = (followed.get(after) ?? []).filter(
        ({ firstAt, handlerName, wired }) => firstAt < after.firstAt && (handlerName === after.handlerName || wired),
      )
      const before = predecessorOf(after, place, replaced)
      if (!before || before.version === after.version) return []
      const isRevert = known.some(({ version, lastAt }) => version === after.version && lastAt < before.lastAt)
      return { repo: after.repo, at: after.firstAt, before, after, isRevert }
    })
  })
  return changes.sort((a, b) => oldestFirst(a.after, b.after))
}

/** Calls a gate's known versions v1, v2 and so on, in the order in which they first ran. */
export function versionNames(deployments: readonly Deployment[]): Map<string, string> {
  const versions = uniq(deployments.filter(isKnown).map(({ version }) => version))
  return new Map(versions.map((version, i) => [version, `v${i + 1}`]))
}

export function nameOf(version: string, names: ReadonlyMap<string, string>): string {
  return names.get(version) ?? 'unknown version'
}

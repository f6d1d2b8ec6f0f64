import { groupBy } from '@/core/group-by'
import type { Finding } from './finding'

/** An episode is one kind of trouble with one gate. This is its evidence in one repo. */
export interface Trace {
  /** Tells it from other troubles of the gate in that repo. It holds no gate's id, so that it outlasts a merge. */
  cause: string
  gateId: number | null
  /** Where the evidence is of one of the gate's commands. */
  handlerId?: number
  /** Empty where the evidence has no place. */
  repo: string
  /** Of its first and its latest evidence. Null where the evidence has no dates: then only watching tells when it ends. */
  firstAt: number | null
  lastAt: number | null
}

/** What a rule says of one piece of evidence. Only `repo` is needed. */
export interface Sighting {
  repo: string
  /** When it happened, or began. */
  at?: number
  /** By default the same. Null where evidence is overwritten, so that `at` does not tell one episode from another. */
  lastAt?: number | null
  /** By default the finding's. */
  gateId?: number | null
  handlerId?: number
  /** A change of this makes another episode. By default it is what the finding's key has after the kind and the gate. */
  variant?: string
}

export type TracedFinding = Omit<Finding, 'sightings'> & { traces: Trace[] }

/** A finding that gives no sightings is taken to hold in each of its repos, or else in `repoInView`. */
export function traced({ sightings, ...finding }: Finding, repoInView = ''): TracedFinding {
  const [family, ...rest] = finding.key.split(':')
  const ownVariant = rest.slice(rest[0] === String(finding.gateId) ? 1 : 0).join(':')
  const seen: Sighting[] = sightings ?? (finding.repos.length > 0 ? finding.repos : ['']).map((repo) => ({ repo }))
  const each = seen.map(({ repo, at, lastAt = at, gateId = finding.gateId, handlerId, variant = ownVariant }) => ({
    ...{ cause: `${family} ${variant}`, gateId, handlerId, repo: repo || repoInView },
    ...{ firstAt: at ?? null, lastAt: lastAt ?? null },
  }))
  const traces = [...groupBy(each, subjectOf).values()].map((alike) => alike.reduce(spanning))
  return { ...finding, traces }
}

function spanning<Each extends Trace>(a: Each, b: Each): Each {
  const bound = (pick: typeof Math.min, x: number | null, y: number | null) =>
    x === null || y === null ? null : pick(x, y)
  return { ...a, firstAt: bound(Math.min, a.firstAt, b.firstAt), lastAt: bound(Math.max, a.lastAt, b.lastAt) }
}

/** The same for traces of one trouble in one place, whenever they were. */
export function subjectOf({ cause, gateId, repo }: Pick<Trace, 'cause' | 'gateId' | 'repo'>): string {
  return `${gateId} ${repo.length} ${repo}${cause}`
}

/** Whether two looks at one subject saw the same episode: they did if they share evidence, in whatever order it came. */
export function overlaps(a: Pick<Trace, 'firstAt' | 'lastAt'>, b: Pick<Trace, 'firstAt' | 'lastAt'>): boolean {
  if (a.firstAt === null || a.lastAt === null || b.firstAt === null || b.lastAt === null) return true
  return a.firstAt <= b.lastAt && b.firstAt <= a.lastAt
}

/** When a finding's earliest evidence is from, if all of it has dates. */
export function beginningOf({ traces }: TracedFinding): number | null {
  if (traces.length === 0 || traces.some(({ firstAt }) => firstAt === null)) return null
  return Math.min(...traces.map(({ firstAt }) => firstAt as number))
}

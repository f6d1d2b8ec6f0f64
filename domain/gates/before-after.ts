import { groupBy } from '@/core/group-by'
import { type Figures, fireRateOf } from '../figures'
import { reposOf } from '../format'
import { compareIntervals } from '../proportion'
import type { Change } from './deployments'

export interface VersionChange {
  /** When the first of its repos made it. */
  at: number
  before: string
  after: string
  repos: string[]
}

/** One change, in all the repos that made it. */
export interface SharedChange extends VersionChange {
  isRevert: boolean
  /** One for each repo. */
  steps: Change[]
}

/** Oldest first. A repo that makes a change a second time starts another. */
export function sharedChanges(changes: readonly Change[]): SharedChange[] {
  const pairOf = ({ before, after }: Change): string => JSON.stringify([before.version, after.version])
  const byRepo = groupBy(changes, ({ repo }) => repo)
  const timesBefore = (change: Change): number =>
    byRepo.get(change.repo)?.filter((other) => other.at < change.at && pairOf(other) === pairOf(change)).length ?? 0
  const oldestFirst = changes.toSorted((a, b) => a.at - b.at)
  return [...groupBy(oldestFirst, (change) => `${pairOf(change)} ${timesBefore(change)}`).values()].map((steps) => ({
    at: steps[0].at,
    before: steps[0].before.version,
    after: steps[0].after.version,
    repos: reposOf(steps),
    isRevert: steps.every(({ isRevert }) => isRevert),
    steps,
  }))
}

interface Sides {
  before: Figures
  after: Figures
}

/** What a change did in each repo that made it, and in all of them together. */
export interface Effect extends Sides {
  repos: (Sides & { repo: string })[]
}

const CONCLUSIONS = {
  higher: { now: 'It fires more often now.', past: 'It fired more often after that.' },
  lower: { now: 'It fires less often now.', past: 'It fired less often after that.' },
}

/** Null where a side has no rate. A sum can move only because the repos' shares of the runs did, so each must agree with it. */
export function conclusionOf({ before, after, repos }: Effect, { steps }: SharedChange): string | null {
  if (!before.fireRateInterval || !after.fireRateInterval) return null
  const overall = compareIntervals(before.fireRateInterval, after.fireRateInterval)
  const moves = repos.map((own) => compareIntervals(own.before.fireRateInterval, own.after.fireRateInterval))
  const signs = repos.map((own) =>
    Math.sign((fireRateOf(own.after).rate ?? Number.NaN) - (fireRateOf(own.before).rate ?? Number.NaN)),
  )
  const sign = overall === 'higher' ? 1 : -1
  const isShared =
    overall === 'unclear' ? moves.every((move) => move === 'unclear') : signs.includes(sign) && !signs.includes(-sign)
  if (!isShared) return 'The effect differs from repo to repo.'
  if (overall === 'unclear') return 'The change is unclear: the intervals overlap.'
  return CONCLUSIONS[overall][steps.every((step) => step.after.until === null) ? 'now' : 'past']
}

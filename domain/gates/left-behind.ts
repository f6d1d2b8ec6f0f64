import { type Figures, failuresOf } from '../figures'
import { compareIntervals, wilson } from '../proportion'
import type { Effect } from './before-after'
import type { Change, Deployment } from './deployments'

/** Each completes "a version that…". */
export type Trouble =
  'fails review' | 'was flagged' | 'failed more often than the next' | 'fired more often than the next'

/** The repos that still run a version with a known trouble. */
export interface LeftBehind {
  gateId: number
  version: string
  trouble: Trouble
  repos: string[]
  /** Those that have replaced it. */
  movedOn: string[]
  /** For each repo, since when it has run a version that was both in trouble and replaced elsewhere. */
  since: Map<string, number>
}

/** The changes that took one gate's repos off `version`, but for those that have gone back to it. */
export function changesAwayFrom(version: string, changes: readonly Change[], held: readonly Deployment[]): Change[] {
  const stayed = held.filter((each) => each.version === version)
  // A repo that tried a version and went back shows nothing wrong with the old one.
  return changes.filter(({ repo, before }) => before.version === version && !stayed.some((each) => each.repo === repo))
}

/** What a change shows to have been the matter with the version before it, if anything. */
export function troubleShownBy({ before, after }: Effect): Trouble | null {
  const failures = (figures: Figures) => wilson(failuresOf(figures), figures.runs)
  if (compareIntervals(failures(before), failures(after)) === 'lower') return 'failed more often than the next'
  const fires = compareIntervals(before.fireRateInterval, after.fireRateInterval)
  // A gate that fires less may merely have been broken.
  return fires === 'lower' && failuresOf(after) === 0 ? 'fired more often than the next' : null
}

import { DAY_MS } from '../days'

/** A version that has not run for this long is no longer known to be there. */
export const QUIET_MS = 7 * DAY_MS
/** Runs of one session that are this close show that its version was there in between. */
export const PAUSE_MS = 60 * 60 * 1000

/** The version of a run whose script nobody saw, such as one from a transcript. */
export const UNKNOWN_VERSION = ''

/** An unbroken stretch of one version's runs, of one handler in one repo. */
export interface Stint {
  version: string
  firstAt: number
  lastAt: number
  /** The checkouts of its first and its last run. */
  firstIn: number
  lastIn: number
}

export interface StintRun {
  version: string
  at: number
  /** Tells a repo's worktrees apart. */
  checkout: number
  /** 0 where it has none. */
  sessionId: number
}

/** Whether a run between two of another version shows that version to have been away. Elsewhere it ran beside it. */
function displaces(run: StintRun, before: StintRun, after: StintRun): boolean {
  if (run.version === UNKNOWN_VERSION || before.version === UNKNOWN_VERSION) return false
  if (run.at === before.at || run.at === after.at) return false
  const sessionWentOn =
    before.sessionId !== 0 && before.sessionId === after.sessionId && after.at - before.at < PAUSE_MS
  if (sessionWentOn && run.sessionId !== before.sessionId) return false
  return run.checkout === before.checkout || run.checkout === after.checkout
}

/** Cuts one handler's runs in one repo, oldest first. Only the runs between two of a version decide whether they part. */
export function stintsOf(runs: readonly StintRun[]): Stint[] {
  const stints: Stint[] = []
  const open = new Map<string, { stint: Stint; index: number }>()
  for (const [index, run] of runs.entries()) {
    const { version, at, checkout } = run
    const last = open.get(version)
    const goesOn =
      last &&
      at - last.stint.lastAt <= QUIET_MS &&
      !runs.slice(last.index + 1, index).some((other) => displaces(other, runs[last.index] as StintRun, run))
    const end = { lastAt: at, lastIn: checkout }
    const stint = goesOn ? Object.assign(last.stint, end) : { version, firstAt: at, firstIn: checkout, ...end }
    if (!goesOn) stints.push(stint)
    open.set(version, { stint, index })
  }
  return stints
}

/** Joins the stints of one version that no quiet parts. That is right only where no other version ran among them. */
export function joinStints(stints: readonly Stint[]): Stint[] {
  const joined: Stint[] = []
  for (const stint of stints.toSorted((a, b) => a.firstAt - b.firstAt || a.firstIn - b.firstIn)) {
    const last = joined.at(-1)
    if (!last || stint.firstAt - last.lastAt > QUIET_MS) joined.push({ ...stint })
    else if ((stint.lastAt - last.lastAt || stint.lastIn - last.lastIn) > 0) {
      Object.assign(last, { lastAt: stint.lastAt, lastIn: stint.lastIn })
    }
  }
  return joined
}

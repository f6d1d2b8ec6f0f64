import { maxBy, sumBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'

/** A run that a guard finished. Lists of them are oldest first. */
export interface Answer {
  at: number
  sessionId: number
  fired: boolean
}

/** How many of a guard's latest runs are looked at. A rate that has lasted so long is its usual one. */
export const WATCHED_RUNS = 5000
export const LEAST_PAST_RUNS = 100
/** An agent that is stuck on one block retries it a dozen times. It takes more than that, and 50 runs at 90% have it. */
export const LEAST_SURGE_FIRES = 35
/** Runs of one sitting are taken to be this correlated, so that 50 of them weigh as 6 independent ones. */
const CORRELATION = 0.15
const FAR_ABOVE = 0.1
const SITTING_RUNS = 200
const SITTING_MS = 3_600_000
/** The rate of fewer runs than this tells nothing: not what a sitting can be like, nor that a surge is over. */
const TELLING_RUNS = 20
/** Log-likelihood ratios: what it takes to open a surge, to end one, and to call a guard quiet. */
const TO_OPEN = 14
const TO_END = 9
const TO_GO_QUIET = 12

/** Numbers each run by its sitting: up to 200 runs of one session within an hour, counted from the latest. */
function sittingsOf(answers: readonly Answer[]): number[] {
  const open = new Map<number, { id: number; at: number; runs: number }>()
  const ids = answers.toReversed().map(({ sessionId, at }, id) => {
    const held = open.get(sessionId)
    const sitting = held && held.runs < SITTING_RUNS && held.at - at < SITTING_MS ? held : { id, at, runs: 0 }
    sitting.runs++
    open.set(sessionId, sitting)
    return sitting.id
  })
  return ids.reverse()
}

/** The runs from `start` to the latest. */
interface Tail {
  start: number
  fires: number
  /** How many independent runs and fires they are worth. */
  weight: number
  firedWeight: number
}

/** Shortest first. */
function tailsOf(answers: readonly Answer[]): Tail[] {
  const ids = sittingsOf(answers)
  const [runs, fires] = [new Uint8Array(ids.length), new Uint8Array(ids.length)]
  const tail = { fires: 0, weight: 0, firedWeight: 0 }
  const weigh = (id: number, sign: 1 | -1): void => {
    const each = sign / (1 + ((runs[id] ?? 0) - 1) * CORRELATION)
    tail.weight += each * (runs[id] ?? 0)
    tail.firedWeight += each * (fires[id] ?? 0)
  }
  return answers.toReversed().map(({ fired }, back) => {
    const start = answers.length - 1 - back
    const id = ids[start] as number
    weigh(id, -1)
    runs[id] = (runs[id] ?? 0) + 1
    fires[id] = (fires[id] ?? 0) + Number(fired)
    weigh(id, 1)
    tail.fires += Number(fired)
    return { start, fires: tail.fires, weight: tail.weight, firedWeight: tail.firedWeight }
  })
}

/** The evidence that one run at the rate `seen` gives, on average, against the rate `usual`. */
function divergence(seen: number, usual: number): number {
  const term = (p: number, q: number): number => (p > 0 ? p * Math.log(p / q) : 0)
  return term(seen, usual) + term(1 - seen, 1 - usual)
}

/** Drawn towards a half, so that a short past with no fire does not make a fire impossible. */
function guardedRate(fires: number, runs: number): number {
  return (fires + 2) / (runs + 4)
}

/** Ten points higher, and at four times the odds. */
export function isFarAbove(rate: number, usual: number): boolean {
  return rate - usual >= FAR_ABOVE && rate * (1 - usual) >= 4 * usual * (1 - rate)
}

export function firesOf(answers: readonly Answer[]): number {
  return sumBy(answers, ({ fired }) => Number(fired))
}

export function fireShare(answers: readonly Answer[]): number {
  return firesOf(answers) / answers.length
}

function bySitting(answers: readonly Answer[]): Answer[][] {
  const ids = sittingsOf(answers)
  const numbered = answers.map((answer, i) => ({ ...answer, sitting: ids[i] }))
  return [...groupBy(numbered, ({ sitting }) => sitting).values()]
}

/** Whether the guard has had sittings like those from `start` on, often enough that these few may be chance. */
function isInCharacter(answers: readonly Answer[], start: number): boolean {
  const bar = 0.75 * fireShare(answers.slice(start))
  const busy = (sittings: Answer[][]): number => sittings.filter((sitting) => fireShare(sitting) >= bar).length
  const past = bySitting(answers.slice(0, start)).filter(({ length }) => length >= TELLING_RUNS)
  return busy(past) > 0 && busy(bySitting(answers.slice(start))) * Math.log((past.length + 1) / busy(past)) < TO_OPEN
}

/** The index of the first run of a surge that still goes on, or null. */
export function surgeStart(answers: readonly Answer[]): number | null {
  const [tails, allFires] = [tailsOf(answers), firesOf(answers)]
  const usualBefore = ({ start, fires }: Tail): number => guardedRate(allFires - fires, start)
  const rateOf = ({ firedWeight, weight }: Tail): number => firedWeight / weight
  // However long the recent runs go on, a short past says little of what was usual.
  const pastWeight = ({ weight }: Tail): number => Math.max(1 / CORRELATION, (tails.at(-1)?.weight ?? 0) - weight)
  const evidenceOf = (tail: Tail): number =>
    Math.min(tail.weight, pastWeight(tail)) * divergence(rateOf(tail), usualBefore(tail))
  const runsIn = ({ start }: Tail): number => answers.length - start
  const clear = tails.filter(
    (tail) =>
      tail.start >= LEAST_PAST_RUNS &&
      tail.fires >= LEAST_SURGE_FIRES &&
      isFarAbove(Math.min(rateOf(tail), tail.fires / runsIn(tail)), usualBefore(tail)) &&
      evidenceOf(tail) >= TO_OPEN,
  )
  // Weights say whether it is real. When it began is told best by the runs as they are.
  const fitOf = (tail: Tail): number => runsIn(tail) * divergence(tail.fires / runsIn(tail), usualBefore(tail))
  const surge = maxBy(clear, fitOf)
  if (!surge || isInCharacter(answers, surge.start)) return null
  const hasEnded = tails.slice(TELLING_RUNS - 1, runsIn(surge) - 1).some((latest) => {
    const peak = guardedRate(surge.fires - latest.fires, latest.start - surge.start)
    const rate = rateOf(latest)
    return rate < peak && !isFarAbove(rate, usualBefore(surge)) && latest.weight * divergence(rate, peak) >= TO_END
  })
  return hasEnded ? null : surge.start
}

/**
 * The run from `start` on at which the fires stood furthest above their usual rate: the moment at which a surge that has
 * since ended was clearest. None where they never stood far enough above it to be worth a look.
 */
export function peakOf(answers: readonly Answer[], start: number): Answer | undefined {
  const past = answers.filter(({ at }) => at < start)
  const bar = fireShare(past.length >= LEAST_PAST_RUNS ? past : answers) + FAR_ABOVE
  let [excess, most] = [0, LEAST_SURGE_FIRES / 4]
  let peak: Answer | undefined
  for (const answer of answers.slice(past.length)) {
    excess = Math.max(0, excess + Number(answer.fired) - bar)
    if (excess > most) [most, peak] = [excess, answer]
  }
  return peak
}

/** The index of the first run since the fires clearly stopped, or null. */
export function quietStart(answers: readonly Answer[]): number | null {
  const start = answers.findLastIndex(({ fired }) => fired) + 1
  if (start < LEAST_PAST_RUNS || answers.length - start < LEAST_PAST_RUNS) return null
  const ids = sittingsOf(answers)
  const fires = answers.flatMap(({ fired }, i) => (fired ? i : []))
  // A guard that has had such a lull before, as ahead of a surge, is only back to its habit.
  const longestLull = Math.max(...fires.map((index, i) => index - (fires[i - 1] ?? 0)))
  if (answers.length - start < 2 * longestLull) return null
  // The chance that every sitting with a fire would have come in the earlier part, by runs or by sittings.
  const earlier = Math.max(start / answers.length, new Set(ids.slice(0, start)).size / new Set(ids).size)
  return -new Set(fires.map((index) => ids[index])).size * Math.log(earlier) >= TO_GO_QUIET ? start : null
}

/** With fewer fires than this, no quiet among the runs that are watched can be clear. */
export const LEAST_FIRES_BEFORE_QUIET = Math.ceil(TO_GO_QUIET / Math.log(WATCHED_RUNS / LEAST_PAST_RUNS))

/** The last run of the longest lull that a fire ended from `start` on, if it was long enough to have been a quiet. */
export function lullEndOf(answers: readonly Answer[], start: number): Answer | undefined {
  const fires = answers.flatMap(({ fired }, i) => (fired ? i : []))
  const lulls = fires.map((end, i) => ({ end, runs: end - (fires[i - 1] ?? end) - 1 }))
  const ended = lulls.filter(({ end, runs }) => runs >= LEAST_PAST_RUNS && (answers[end] as Answer).at >= start)
  const longest = maxBy(ended, ({ runs }) => runs)
  return longest && answers[longest.end - 1]
}

/**
 * Whether a gate's days, oldest first, leave room for a surge or a stop, so that its runs are worth reading.
 * The first day may hold runs of an earlier version, and tells nothing.
 */
export function mayHaveShifted(days: readonly { runs: number; fires: number }[]): boolean {
  const past = { runs: sumBy(days.slice(1), ({ runs }) => runs), fires: sumBy(days.slice(1), ({ fires }) => fires) }
  if (sumBy(days, ({ runs }) => runs) < LEAST_PAST_RUNS) return false
  // A day's sums can hide what its last hour did.
  if (days.length <= 3 || sumBy(days.slice(-2), ({ fires }) => fires) >= LEAST_SURGE_FIRES) return true
  const recent = { runs: 0, fires: 0 }
  for (const day of days.slice(1).reverse()) {
    for (const count of ['runs', 'fires'] as const) {
      recent[count] += day[count]
      past[count] -= day[count]
    }
    const usual = past.runs > 0 ? past : (days[0] as typeof past)
    const expected = (recent.runs * usual.fires) / usual.runs
    const excess = recent.fires - expected
    if (excess < -3 * Math.sqrt(expected) || excess > Math.max(LEAST_SURGE_FIRES / 2, 3 * Math.sqrt(expected)))
      return true
    if (recent.runs >= WATCHED_RUNS) break
  }
  return false
}

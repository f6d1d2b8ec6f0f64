// A rollup keeps its runs' durations as text, so that SQL can merge rollups by joining strings. A character is one run's
// duration, rounded to two significant digits, or else a number of further runs like the one before it.
// Rounding keeps order, so a percentile of these is the true percentile rounded the same way.

const FIRST_CODE = 33
/** Above the code of the longest duration. The most repeats stop short of the surrogates. */
const REPEAT_CODE = 1000
const MOST_REPEATS = 50_000
const EXACT_BELOW = 100
const STEPS_A_DECADE = 90

export function encodeDuration(ms: number): string {
  let digits = ms
  let decades = 0
  while (Math.round(digits) >= EXACT_BELOW) digits = ms / 10 ** ++decades
  return String.fromCharCode(FIRST_CODE + Math.round(digits) + decades * STEPS_A_DECADE)
}

function decode(step: number): number {
  const decades = Math.max(0, Math.floor((step - 10) / STEPS_A_DECADE))
  return (step - decades * STEPS_A_DECADE) * 10 ** decades
}

export interface Latency {
  /** How many runs were timed. */
  timed: number
  p50: number
  p95: number
}

/** How many runs of `durations`, less those of `without`, took each step of time. Unused steps are holes. */
function histogramOf(durations: string, without = ''): number[] {
  const runsAtStep: number[] = []
  const count = (text: string, sign: 1 | -1): void => {
    for (let i = 0, step = 0; i < text.length; i++) {
      const code = text.charCodeAt(i)
      if (code < REPEAT_CODE) step = code - FIRST_CODE
      runsAtStep[step] = (runsAtStep[step] ?? 0) + sign * (code > REPEAT_CODE ? code - REPEAT_CODE : 1)
    }
  }
  count(durations, 1)
  count(without, -1)
  return runsAtStep
}

/** The shortest text for the same runs, less those of `without`. */
export function compactDurations(durations: string, without = ''): string {
  const codes: number[] = []
  histogramOf(durations, without).forEach((runs, step) => {
    if (runs > 0) codes.push(FIRST_CODE + step)
    for (let left = runs - 1; left > 0; left -= MOST_REPEATS) codes.push(REPEAT_CODE + Math.min(left, MOST_REPEATS))
  })
  return String.fromCharCode(...codes)
}

/** Nearest-rank percentiles over some rollups, or null when no run was timed. */
export function latencyOf(rollups: readonly { durations: string }[]): Latency | null {
  const runsAtStep = histogramOf(rollups.map(({ durations }) => durations).join(''))
  const timed = runsAtStep.reduce((sum, runs) => sum + runs, 0)
  if (timed === 0) return null
  const percentile = (percent: number): number => {
    let remaining = Math.ceil((timed * percent) / 100)
    let step = -1
    while (remaining > 0) remaining -= runsAtStep[++step] ?? 0
    return decode(step)
  }
  return { timed, p50: percentile(50), p95: percentile(95) }
}

// A rollup keeps its runs' durations as text, one character a run, so that SQL can merge rollups by joining strings.
// The character is the duration rounded to two significant digits. Rounding keeps order, so a percentile of these is
// the true percentile rounded the same way.

const FIRST_CODE = 33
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

// Findings ask for hundreds of percentiles at a time, and allocating this cost more than filling it.
const counts = new Uint32Array(1000)

/** Nearest-rank percentiles, or null when no run was timed. */
export function latencyOf(durations: string): Latency | null {
  if (durations.length === 0) return null
  counts.fill(0)
  for (let i = 0; i < durations.length; i++) {
    const step = durations.charCodeAt(i) - FIRST_CODE
    counts[step] = (counts[step] ?? 0) + 1
  }
  const percentile = (percent: number): number => {
    let remaining = Math.ceil((durations.length * percent) / 100)
    let step = -1
    while (remaining > 0) remaining -= counts[++step] ?? 0
    return decode(step)
  }
  return { timed: durations.length, p50: percentile(50), p95: percentile(95) }
}

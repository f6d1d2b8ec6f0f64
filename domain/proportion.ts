export type Interval = [low: number, high: number]

const Z = 1.96

/** Null, never 0, when there is nothing to divide by. */
export function share(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null
}

/** The 95% Wilson score interval. */
export function wilson(part: number, whole: number): Interval | null {
  if (whole <= 0) return null
  const p = part / whole
  const centre = p + (Z * Z) / (2 * whole)
  const spread = Z * Math.sqrt((p * (1 - p)) / whole + (Z * Z) / (4 * whole * whole))
  const scale = 1 + (Z * Z) / whole
  return [part === 0 ? 0 : (centre - spread) / scale, part === whole ? 1 : (centre + spread) / scale]
}

export type Comparison = 'higher' | 'lower' | 'unclear'

/** How the second proportion stands to the first. Overlapping intervals, or a missing one, settle nothing. */
export function compareIntervals(first: Interval | null, second: Interval | null): Comparison {
  if (!first || !second) return 'unclear'
  if (second[0] > first[1]) return 'higher'
  return second[1] < first[0] ? 'lower' : 'unclear'
}

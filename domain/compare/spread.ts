import { median } from 'es-toolkit'
import { type Comparison, compareIntervals } from '../proportion'

export interface Spread {
  n: number
  median: number
  min: number
  max: number
}

/** By chance alone, two like groups of four lie wholly apart 2 times in 70, and two of three 2 times in 20. */
export const FEWEST_TO_TELL = 4

/** Leaves out unknown values. Null where none is known. */
export function spreadOf(values: readonly (number | null)[]): Spread | null {
  const known = values.filter((value) => value !== null)
  if (known.length === 0) return null
  return { n: known.length, median: median(known), min: Math.min(...known), max: Math.max(...known) }
}

/** How the second stands to the first. Only ranges that lie wholly apart settle anything. */
export function compareSpreads(first: Spread | null, second: Spread | null): Comparison {
  if (!first || !second || Math.min(first.n, second.n) < FEWEST_TO_TELL) return 'unclear'
  return compareIntervals([first.min, first.max], [second.min, second.max])
}

import type { Interval } from '../proportion'

/** A tail of exactly 1 in 40 is common in small samples, and rounding must not carry it over. */
const TAIL = 0.025 + 1e-12
/** Beside the likeliest result, one this unlikely changes no sum. */
const NEGLIGIBLE = 1e-18

/** The chance that `drawn` of `all`, of which `marked` are marked, hold at most `most` marked ones. */
function chanceOfAtMost(most: number, drawn: number, marked: number, all: number): number {
  const stepUp = (k: number): number => ((marked - k) * (drawn - k)) / ((k + 1) * (all - marked - drawn + k + 1))
  // Each result is weighed against the likeliest, so nothing overflows and only those near it are visited.
  const mode = Math.floor(((drawn + 1) * (marked + 1)) / (all + 2))
  let [within, beyond] = [0, 0]
  const add = (k: number, weight: number): void => {
    if (k <= most) within += weight
    else beyond += weight
  }
  for (let k = mode, weight = 1; weight > NEGLIGIBLE; weight *= stepUp(k++)) add(k, weight)
  for (let k = mode - 1, weight = 1 / stepUp(k); weight > NEGLIGIBLE; weight /= stepUp(--k)) add(k, weight)
  return within / (within + beyond)
}

function mostMarked(found: number, drawn: number, all: number): number {
  let [low, high] = [found, all - drawn + found]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (chanceOfAtMost(found, drawn, middle, all) > TAIL) low = middle
    else high = middle - 1
  }
  return low
}

/**
 * Exact 95% bounds on how many of `all` are marked, where `drawn` at random held from `fewest` to `most` marked ones:
 * every count under which that result has more than 2.5% in each tail.
 */
export function markedBounds([fewest, most]: Interval, drawn: number, all: number): Interval {
  return [all - mostMarked(drawn - fewest, drawn, all), mostMarked(most, drawn, all)]
}

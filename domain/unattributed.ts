import { type Figures, fireRateOf, type Tally } from './figures'

export interface Unattributed {
  /** Fires that a transcript pins on no gate, and that may be this one's. They are not among its `fires`. */
  unattributed: number
}

/** Whether a rate would still stand if all those fires were the gate's own. A zero never would. */
function stands(tally: Tally, unattributed: number): boolean {
  const { fires, runs, interval } = fireRateOf(tally)
  return fires > 0 && interval !== null && (fires + unattributed) / (runs + unattributed) <= interval[1]
}

/** Takes a gate's runs out of its rate where fires that may be its own could overturn it. */
export function allowingFor<Counts extends Tally>(counts: Counts, unattributed: number): Counts & Unattributed {
  if (unattributed === 0 || stands(counts, unattributed)) return { ...counts, unattributed }
  return { ...withoutRate(counts), unattributed }
}

export function withoutRate<Counts extends Tally>(counts: Counts): Counts {
  const noRate: Partial<Figures> = 'fireRate' in counts ? { fireRate: null, fireRateInterval: null } : {}
  return {
    ...counts,
    ...noRate,
    partialRuns: counts.runs - counts.cancelled - counts.unknown,
    partialFires: counts.fires,
  }
}

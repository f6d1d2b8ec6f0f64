import { fireRateOf, type Tally } from './figures'
import { formatCount, plural, withEstimates } from './format'
import type { Unattributed } from './unattributed'

/** `2,002 of 2,021`, or why there is no rate. */
export function fireCounts(tally: Tally & Partial<Unattributed>): string {
  const { fires, runs } = fireRateOf(tally)
  const { unattributed = 0, partialFires } = tally
  if (runs > 0) {
    const more =
      unattributed > 0
        ? `; up to ${formatCount(unattributed + partialFires)} more`
        : partialFires > 0
          ? `, and ${formatCount(partialFires)} with passes unknown`
          : ''
    return `${formatCount(fires)} of ${withEstimates(formatCount(runs), tally.estimated)}${more}`
  }
  if (unattributed > 0) return `${formatCount(tally.fires)} to ${plural(tally.fires + unattributed, 'fire')}`
  if (tally.partialRuns > 0) return `${plural(tally.fires, 'fire')}; passes unknown`
  if (tally.unknown > 0) return `${formatCount(tally.unknown)} unknown`
  return tally.cancelled > 0 ? `${formatCount(tally.cancelled)} cancelled` : ''
}

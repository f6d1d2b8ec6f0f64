import type { ReactNode } from 'react'
import { fireRateOf, type Tally } from '@/domain/figures'
import { formatCount, formatFireRate, formatInterval, plural } from '@/domain/format'
import { MEANINGS } from './term'

/** `2,002 of 2,021`, or why there is no rate. */
export function fireCounts(tally: Tally): string {
  const { fires, runs, approximate } = fireRateOf(tally)
  if (runs > 0) return `${formatCount(fires)} of ${approximate ? '≈' : ''}${formatCount(runs)}`
  return tally.runs > 0 ? `${plural(tally.fires, 'fire')}; passes unknown` : ''
}

export function RunCount({ tally }: { tally: Tally }): ReactNode {
  return tally.estimated > 0 ? (
    <span title={MEANINGS.estimated}>≈{formatCount(tally.runs)}</span>
  ) : (
    formatCount(tally.runs)
  )
}

/** The rate alone, with its interval on pointing. Show `fireCounts` beside it. */
export function FireRate({ tally }: { tally: Tally }): ReactNode {
  const rate = fireRateOf(tally)
  const interval = rate.interval && `95% interval: ${formatInterval(rate.interval)}.`
  return (
    <span title={[interval, rate.approximate && MEANINGS.estimated].filter(Boolean).join(' ')}>
      {formatFireRate(rate)}
    </span>
  )
}

import type { ReactNode } from 'react'
import { fireRateOf, type Tally } from '@/domain/figures'
import { formatCount, formatFireRate, formatInterval } from '@/domain/format'
import { MEANINGS } from './term'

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

'use client'

import type { ReactNode } from 'react'
import { dayOf } from '@/domain/days'
import { formatRange, formatTime } from '@/domain/format'
import { useDashboard } from './dashboard-context'

export function Time({ at }: { at: number }): ReactNode {
  const { zone } = useDashboard()
  return (
    // Browsers and Node do not punctuate dates quite alike.
    <time
      dateTime={new Date(at).toISOString()}
      title={zone}
      className="whitespace-nowrap tabular-nums"
      suppressHydrationWarning
    >
      {formatTime(at, zone)}
    </time>
  )
}

/** A moment by its day, with the time of day on hover. */
export function DayOf({ at }: { at: number }): ReactNode {
  const { zone } = useDashboard()
  const day = dayOf(at, zone)
  return (
    <time
      dateTime={new Date(at).toISOString()}
      title={`${formatTime(at, zone)}, ${zone}`}
      className="whitespace-nowrap"
      suppressHydrationWarning
    >
      {formatRange({ from: day, to: day })}
    </time>
  )
}

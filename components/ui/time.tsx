'use client'

import type { ReactNode } from 'react'
import { formatTime } from '@/domain/format'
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

import type { ReactNode } from 'react'
import type { DayRange } from '@/domain/days'
import { formatRange } from '@/domain/format'

export const AXIS = { tickLine: false, axisLine: false, tick: { fill: 'var(--color-muted)', fontSize: 11 } } as const
export const GRID = { vertical: false, stroke: 'var(--color-line)' } as const

export function ChartTip({ range, children }: { range: DayRange; children: ReactNode }): ReactNode {
  return (
    <div className="rounded-lg border bg-surface px-3 py-2 text-xs tabular-nums leading-5 shadow-md">
      <div className="font-medium">{formatRange(range)}</div>
      {children}
    </div>
  )
}

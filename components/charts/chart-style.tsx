import type { ReactNode } from 'react'
import { CartesianGrid, XAxis, YAxis, type YAxisProps } from 'recharts'
import { formatCompact, formatDay } from '@/domain/format'

export const AXIS = { tickLine: false, axisLine: false, tick: { fill: 'var(--color-muted)', fontSize: 11 } } as const

/** The props that give a chart its size. The room above is for a marker's label. */
export function frame(height: number) {
  return { responsive: true, margin: { top: 22, right: 20, bottom: 0, left: 0 }, style: { width: '100%', height } }
}

/** The axis on the left, and its lines across the chart. */
export function Scale(props: YAxisProps): ReactNode {
  return (
    <>
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <YAxis {...AXIS} width={44} {...props} />
    </>
  )
}

export function CountScale(): ReactNode {
  return <Scale allowDecimals={false} niceTicks="snap125" tickCount={4} tickFormatter={formatCompact} />
}

export function DayAxis(): ReactNode {
  return <XAxis {...AXIS} dataKey="from" tickFormatter={formatDay} minTickGap={36} />
}

export function ChartTip({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="rounded-lg border bg-surface px-3 py-2 text-xs tabular-nums leading-5 shadow-md">
      <div className="font-medium">{title}</div>
      {children}
    </div>
  )
}

'use client'

import type { ReactNode } from 'react'
import { Bar, BarChart, ReferenceLine, Tooltip, XAxis } from 'recharts'
import { plural } from '@/domain/format'
import { formatMeasure, type Histogram } from '@/domain/notes/measures'
import { AXIS, ChartTip, CountScale, frame } from '../charts/chart-style'
import { verdictColour } from '../ui/verdict'

type Bin = Histogram['bins'][number]

function BinTip({ bin, name }: { bin?: Bin; name: string }): ReactNode {
  if (!bin) return null
  const top = bin.to === null ? '' : `, up to ${formatMeasure(bin.to)}`
  return (
    <ChartTip title={`Over ${formatMeasure(bin.from)}${top} ${name}`}>
      {plural(bin.passes, 'pass', 'passes')}, {bin.others} not passed
    </ChartTip>
  )
}

/** Measured values against their limit. */
export function MeasureChart({ histogram: { name, limit, bins } }: { histogram: Histogram }): ReactNode {
  const width = bins[1]?.from ?? 0
  const data = bins.map((bin) => ({ ...bin, middle: bin.from + width / 2 }))
  return (
    <BarChart {...frame(220)} title={`Histogram of ${name}`} data={data} barCategoryGap={1}>
      <XAxis
        {...AXIS}
        dataKey="middle"
        type="number"
        domain={[0, bins.length * width]}
        ticks={[0, 0.25, 0.5, 0.75, 1, 1.25, 1.5].map((part) => part * limit)}
        tickFormatter={(value: number) => formatMeasure(value) + (value === 1.5 * limit ? '+' : '')}
      />
      <CountScale />
      <Tooltip
        isAnimationActive={false}
        cursor={false}
        content={({ payload }) => <BinTip bin={payload[0]?.payload} name={name} />}
      />
      <Bar dataKey="passes" stackId="runs" fill={verdictColour('pass')} isAnimationActive={false} />
      <Bar dataKey="others" stackId="runs" fill={verdictColour('block')} isAnimationActive={false} />
      <ReferenceLine
        x={limit}
        stroke="var(--color-ink)"
        strokeDasharray="3 3"
        label={{ value: `limit ${formatMeasure(limit)}`, position: 'top', ...AXIS.tick }}
      />
    </BarChart>
  )
}

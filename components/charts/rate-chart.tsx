'use client'

import type { ReactNode } from 'react'
import { Area, ComposedChart, Line, ReferenceLine, Tooltip } from 'recharts'
import type { Day, DayRange } from '@/domain/days'
import { formatInterval, formatPercent, formatRange, formatRoundPercent } from '@/domain/format'
import type { Interval } from '@/domain/proportion'
import { AXIS, ChartTip, DayAxis, frame, Scale } from './chart-style'

export interface RatePoint extends DayRange {
  rate: number | null
  interval: Interval | null
  /** The counts behind the rate, in words. */
  counts: string
}

export interface Marker {
  day: Day
  label: string
}

function RateTip({ point }: { point?: RatePoint }): ReactNode {
  if (!point) return null
  return (
    <ChartTip title={formatRange(point)}>
      <div>{point.rate === null ? 'No rate' : `${formatPercent(point.rate)} (${formatInterval(point.interval)})`}</div>
      <div className="text-muted">{point.counts}</div>
    </ChartTip>
  )
}

/** A proportion over time inside its 95% interval. The line breaks where there is no data. */
export function RateChart({
  label,
  points,
  markers = [],
}: {
  label: string
  points: RatePoint[]
  markers?: Marker[]
}): ReactNode {
  // An area needs two points, so a step with no neighbour gets its interval as a bar.
  const lone = points.filter((_, i) => !points[i - 1]?.interval && !points[i + 1]?.interval)
  return (
    <ComposedChart {...frame(200)} title={label} data={points}>
      <DayAxis />
      <Scale domain={[0, 'auto']} tickFormatter={formatRoundPercent} />
      <Tooltip
        isAnimationActive={false}
        filterNull={false}
        cursor={{ stroke: 'var(--color-line)' }}
        content={({ payload }) => <RateTip point={payload[0]?.payload} />}
      />
      <Area
        dataKey="interval"
        stroke="none"
        fill="var(--color-accent)"
        fillOpacity={0.1}
        activeDot={false}
        isAnimationActive={false}
      />
      {lone.map(
        ({ from, interval }) =>
          interval && (
            <ReferenceLine
              key={from}
              segment={[
                { x: from, y: interval[0] },
                { x: from, y: interval[1] },
              ]}
              stroke="var(--color-accent)"
              strokeOpacity={0.15}
              strokeWidth={10}
            />
          ),
      )}
      <Line
        dataKey="rate"
        stroke="var(--color-accent)"
        strokeWidth={2}
        dot={{ r: 2, fill: 'var(--color-accent)', strokeWidth: 0 }}
        isAnimationActive={false}
      />
      {markers.map(({ day, label }) => (
        <ReferenceLine
          key={day}
          x={points.find((point) => point.to >= day)?.from}
          stroke="var(--color-muted)"
          strokeDasharray="3 3"
          label={{ value: label, position: 'top', ...AXIS.tick }}
        />
      ))}
    </ComposedChart>
  )
}

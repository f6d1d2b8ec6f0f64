'use client'

import type { ReactNode } from 'react'
import { Bar, BarChart, Tooltip } from 'recharts'
import type { Verdict } from '@/core/vocabulary'
import type { VerdictPoint } from '@/domain/figures'
import { formatCount, formatRange } from '@/domain/format'
import { VerdictTag, verdictColour } from '../ui/verdict'
import { ChartTip, CountScale, DayAxis, frame } from './chart-style'

function VerdictTip({ point, verdicts }: { point?: VerdictPoint; verdicts: Verdict[] }): ReactNode {
  return (
    point && (
      <ChartTip title={formatRange(point)}>
        {verdicts.map((verdict) => (
          <div key={verdict} className="flex justify-between gap-6">
            <VerdictTag verdict={verdict} />
            {formatCount(point[verdict] ?? 0)}
          </div>
        ))}
      </ChartTip>
    )
  )
}

/** Runs over time, stacked by verdict. */
export function VerdictChart({
  label,
  points,
  verdicts,
}: {
  label: string
  points: VerdictPoint[]
  verdicts: Verdict[]
}): ReactNode {
  const present = verdicts.filter((verdict) => points.some((point) => point[verdict]))
  return (
    <>
      <div className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
        <h2 className="mr-auto font-medium text-muted max-sm:w-full">{label}</h2>
        {present.map((verdict) => (
          <VerdictTag key={verdict} verdict={verdict} />
        ))}
      </div>
      <BarChart {...frame(150)} title={label} data={points}>
        <DayAxis />
        <CountScale />
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: 'var(--color-sunken)' }}
          content={({ payload }) => <VerdictTip point={payload[0]?.payload} verdicts={present} />}
        />
        {present.map((verdict) => (
          <Bar
            key={verdict}
            dataKey={verdict}
            stackId="runs"
            fill={`var(--fill-${verdict}, ${verdictColour(verdict)})`}
            maxBarSize={18}
            isAnimationActive={false}
          />
        ))}
      </BarChart>
    </>
  )
}

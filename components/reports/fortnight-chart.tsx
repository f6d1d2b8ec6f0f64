import { sum } from 'es-toolkit'
import type { ReactNode } from 'react'
import type { Verdict } from '@/core/vocabulary'
import { parseDay } from '@/domain/days'
import { formatCompact, formatCount, formatDay } from '@/domain/format'
import { type DayCounts, OBJECTIONS } from '@/domain/reports/report'

const INITIALS = 'MTWTFSS'
const ROW_HEIGHT = 42
const TALLEST = 25

/** As a share of the width, so that the chart fits any page while its text keeps its size. */
function across(days: number): string {
  return `${((days * 100) / 14).toFixed(2)}%`
}

function Bars({ verdict, counts }: { verdict: Verdict; counts: number[] }): ReactNode {
  const scale = TALLEST / Math.max(...counts)
  const colour = `var(--color-${verdict})`
  return (
    <div>
      <p>
        <b style={{ color: colour }}>{verdict}</b>
        <small>{formatCount(sum(counts.slice(7)))}</small>
      </p>
      <svg width="100%" height={ROW_HEIGHT} role="img" aria-label={`${verdict}, day by day: ${counts.join(', ')}`}>
        <line x1="0" x2="100%" y1={ROW_HEIGHT - 0.5} y2={ROW_HEIGHT - 0.5} />
        <line x1="50%" x2="50%" y1="0" y2={ROW_HEIGHT} strokeDasharray="3 3" />
        {counts.map((count, day) => {
          const height = Math.max(1.5, count * scale)
          return (
            count > 0 && (
              <g key={day}>
                <rect
                  x={across(day + 0.22)}
                  y={ROW_HEIGHT - height}
                  width={across(0.56)}
                  height={height}
                  rx="1.5"
                  fill={colour}
                  opacity={day < 7 ? 0.28 : 0.85}
                />
                <text x={across(day + 0.5)} y={ROW_HEIGHT - height - 3}>
                  {formatCompact(count)}
                </text>
              </g>
            )
          )
        })}
      </svg>
    </div>
  )
}

/** The week before, paler, and this one. Each verdict has its own scale, or one noisy warning would hide every block. */
export function FortnightChart({ days }: { days: DayCounts[] }): ReactNode {
  const seen = OBJECTIONS.filter((verdict) => days.some(({ verdicts }) => verdicts[verdict] > 0))
  if (seen.length === 0) return null
  const span = (first: number): string =>
    [first, first + 6].map((i) => formatDay(parseDay(days[i]?.date ?? ''))).join(' – ')
  return (
    <figure>
      <figcaption>Objections and failures by day, each on its own scale</figcaption>
      {seen.map((verdict) => (
        <Bars key={verdict} verdict={verdict} counts={days.map(({ verdicts }) => verdicts[verdict])} />
      ))}
      <div>
        <span />
        <svg width="100%" height="32" aria-hidden="true">
          {days.map(({ date }, day) => (
            <text key={date} x={across(day + 0.5)} y="13">
              {INITIALS[day % 7]}
            </text>
          ))}
          <text x="25%" y="28">
            {span(0)}
          </text>
          <text x="75%" y="28" className="strong">
            {span(7)}
          </text>
        </svg>
      </div>
    </figure>
  )
}

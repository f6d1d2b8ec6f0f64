import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { DASH } from '@/domain/format'
import type { Interval } from '@/domain/proportion'

export interface RangeRow {
  name: string
  /** Null where there is no data. */
  mark: { point: number; range: Interval; value: string; detail: string } | null
}

interface Props {
  title: string
  hint?: string
  /** The two sides, then any that are only for reference. */
  rows: [RangeRow, RangeRow, ...RangeRow[]]
  /** The value at the right edge. The left is zero. */
  most: number
  isUnclear: boolean
  conclusion: string
}

/** Ranges on one scale, with the stretch that the first two share shaded. */
export function RangeRows({ title, hint, rows, most, isUnclear, conclusion }: Props): ReactNode {
  const percent = (value: number): string => `${(100 * value) / (most || 1)}%`
  const across = ([low, high]: Interval) => ({ left: percent(low), width: percent(high - low) })
  const [a, b] = [rows[0].mark?.range, rows[1].mark?.range]
  const overlap: Interval | undefined = a && b && [Math.max(a[0], b[0]), Math.min(a[1], b[1])]
  return (
    <div className="grid gap-x-8 gap-y-2 border-t px-5 py-4 lg:grid-cols-[17rem_1fr]">
      <div className="min-w-0">
        <h3 className="wrap-anywhere font-medium">
          {title} {hint && <span className="font-normal text-muted text-xs">{hint}</span>}
        </h3>
        <p className={clsx('mt-0.5 text-xs leading-5', isUnclear ? 'text-muted' : 'font-medium')}>{conclusion}</p>
      </div>
      <ul className="self-center">
        {rows.map(({ name, mark }, i) => (
          <li key={name} className="grid grid-cols-[auto_1fr] items-center gap-x-4 sm:grid-cols-[7rem_1fr_17rem]">
            <span className={clsx('text-xs', i > 1 && 'text-muted')}>{name}</span>
            <span
              aria-hidden
              className="relative h-7 border-x max-sm:order-last max-sm:col-span-2 max-sm:mb-1 max-sm:h-5"
            >
              <span className="absolute inset-x-0 top-1/2 border-t" />
              {i < 2 && overlap && overlap[0] <= overlap[1] && (
                <span className="absolute inset-y-0 bg-caution/15" style={across(overlap)} />
              )}
              {mark && (
                <span className={['text-pass', 'text-accent'][i] ?? 'text-accent/70'}>
                  <span
                    className="absolute top-1/2 h-1.5 -translate-y-1/2 rounded-full bg-current opacity-40"
                    style={across(mark.range)}
                  />
                  <span
                    className="-translate-1/2 absolute top-1/2 size-2.5 rounded-full bg-current"
                    style={{ left: percent(mark.point) }}
                  />
                </span>
              )}
            </span>
            <span className="flex items-baseline gap-3 tabular-nums max-sm:justify-end">
              <span className="text-right font-semibold sm:min-w-20">{mark?.value ?? DASH}</span>
              <span className="text-muted text-xs">{mark?.detail}</span>
            </span>
          </li>
        ))}
      </ul>
    </div>
  )
}

import type { ReactNode } from 'react'

const WIDTH = 120
const HEIGHT = 24
/** Each line has its own scale, but a rare fire must not fill it. */
const LEAST_PEAK = 0.25

/** Rates as bars. A step in which nothing ran is blank; one in which nothing fired is a hairline. */
export function Sparkline({ rates }: { rates: (number | null)[] }): ReactNode {
  const peak = Math.max(LEAST_PEAK, ...rates.map((rate) => rate ?? 0))
  const step = WIDTH / Math.max(1, rates.length)
  const bars = rates.map((rate, i) =>
    rate === null
      ? ''
      : `M${((i + 0.5) * step).toFixed(1)} ${HEIGHT}v-${Math.max(1, (rate / peak) * HEIGHT).toFixed(1)}`,
  )
  return (
    <svg width={WIDTH} height={HEIGHT} aria-hidden="true" className="text-accent/60">
      <path d={bars.join('')} stroke="currentColor" strokeWidth={Math.min(8, step * 0.65)} />
    </svg>
  )
}

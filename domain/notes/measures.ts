import { sumBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { wilson } from '../proportion'
import { LAST_BIN, LIMIT_BIN } from './note'

export interface MeasureCount {
  name: string
  limit: number
  bin: number
  /** Whether the gate let these through. */
  passed: boolean
  runs: number
}

export interface Histogram {
  name: string
  limit: number
  /** Each holds the values above `from`, up to and including `to`. The last has no top. */
  bins: { from: number; to: number | null; passes: number; others: number }[]
}

export function histogramsOf(counts: readonly MeasureCount[]): Histogram[] {
  return [...groupBy(counts, ({ name, limit }) => `${limit} ${name}`).values()].map((own) => {
    const { name, limit } = own[0]
    const runsIn = (bin: number, passed: boolean): number =>
      sumBy(own, (count) => (count.bin === bin && count.passed === passed ? count.runs : 0))
    const bins = Array.from({ length: LAST_BIN }, (_, i) => ({
      from: (i * limit) / LIMIT_BIN,
      to: i + 1 < LAST_BIN ? ((i + 1) * limit) / LIMIT_BIN : null,
      passes: runsIn(i + 1, true),
      others: runsIn(i + 1, false),
    }))
    return { name, limit, bins }
  })
}

const ENOUGH_PASSES = 10
const BINS_COMPARED = 5

/** The passes in the last twentieth under the limit, if they are clearly over twice their share of the last quarter. */
export function pileUpOf({ bins }: Histogram): { piled: number; passes: number } | null {
  const passesIn = (some: Histogram['bins']): number => sumBy(some, (bin) => bin.passes)
  const piled = passesIn(bins.slice(LIMIT_BIN - 1, LIMIT_BIN))
  const [low = 0] = wilson(piled, passesIn(bins.slice(LIMIT_BIN - BINS_COMPARED, LIMIT_BIN))) ?? []
  return piled >= ENOUGH_PASSES && low > 2 / BINS_COMPARED ? { piled, passes: passesIn(bins) } : null
}

const measured = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 6 })

export function formatMeasure(value: number): string {
  return measured.format(value)
}

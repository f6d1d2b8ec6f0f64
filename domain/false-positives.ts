import { sumBy } from 'es-toolkit'
import type { Label } from '@/core/vocabulary'
import { DASH, formatInterval, formatPercent, plural } from './format'
import { type Interval, share, wilson } from './proportion'

export type LabelCounts = Record<Label, number>

/** Unlabelled fires, and the random labels that speak for them. */
interface Stratum {
  unlabelled: number
  sample: LabelCounts
}

export interface Evidence {
  fires: number
  /** Every label, however it was picked. */
  labels: LabelCounts
  strata: Stratum[]
}

export interface FalsePositives {
  labelled: number
  wrong: number
  /** Wrong over wrong and right. It is biased by how the labels were picked, so it is never the headline. */
  ratio: number | null
  estimate: number | null
  low: number | null
  high: number | null
  /** How many of the labels count as a random sample. */
  sampled: number
  /** Fires that are unsure, or unlabelled and outside every sample. */
  unknown: number
}

/** The formula counts no unknown fire as wrong. Past this share of them it would understate, and the bound says more. */
const MOST_UNKNOWN = 0.1

export function totalLabels({ right, wrong, unsure }: LabelCounts): number {
  return right + wrong + unsure
}

/** How few and how many of a stratum's unlabelled fires may be wrong. */
function wrongBounds({ unlabelled, sample }: Stratum): Interval {
  const size = totalLabels(sample)
  // An unsure label may be either, so it counts as right for one end and as wrong for the other.
  const low = unlabelled * (wilson(sample.wrong, size)?.[0] ?? 0)
  const high = unlabelled * (wilson(sample.wrong + sample.unsure, size)?.[1] ?? 1)
  // The last few fires are wrong in whole numbers: "0.1 to 0.9 of one fire" could never hold the truth.
  return unlabelled < size ? [Math.floor(low), Math.ceil(high)] : [low, high]
}

export function falsePositivesOf({ fires, labels, strata }: Evidence): FalsePositives {
  const { right, wrong } = labels
  const spoken = strata.filter(({ sample }) => sample.right + sample.wrong > 0)
  const unknown = fires - right - wrong - sumBy(spoken, (stratum) => stratum.unlabelled)
  const low = wrong + sumBy(spoken, (stratum) => wrongBounds(stratum)[0])
  const high = wrong + sumBy(spoken, (stratum) => wrongBounds(stratum)[1]) + unknown
  const estimate =
    wrong + sumBy(spoken, ({ unlabelled, sample }) => unlabelled * (sample.wrong / (sample.wrong + sample.right)))
  const beyondSamples = unknown - sumBy(spoken, ({ sample }) => sample.unsure)
  const isBacked = unknown === 0 || (spoken.length > 0 && beyondSamples <= MOST_UNKNOWN * fires)
  return {
    labelled: totalLabels(labels),
    wrong,
    ratio: share(wrong, wrong + right),
    estimate: isBacked ? share(estimate, fires) : null,
    low: share(low, fires),
    high: share(Math.min(high, fires), fires),
    sampled: sumBy(strata, ({ sample }) => totalLabels(sample)),
    unknown,
  }
}

/** The headline: the estimate, else a bound, else a dash. */
export function formatFalsePositives({ estimate, low, high }: FalsePositives): string {
  if (estimate !== null) return formatPercent(estimate)
  if (low) return `at least ${formatPercent(low)}`
  return high !== null && high < 1 ? `at most ${formatPercent(high)}` : DASH
}

/** What stands behind the headline: `9.1–48.2%; 20 labels`. Empty where there are no labels. */
export function formatBacking({ labelled, low, high }: FalsePositives): string {
  if (labelled === 0 || low === null || high === null) return ''
  return `${low === high ? 'exact' : formatInterval([low, high])}; ${plural(labelled, 'label')}`
}

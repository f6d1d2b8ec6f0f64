import { clamp, sumBy } from 'es-toolkit'
import type { Label } from '@/core/vocabulary'
import { DASH, formatInterval, formatPercent, plural } from './format'
import { type Interval, share } from './proportion'
import { markedBounds } from './review/hypergeometric'

export type LabelCounts = Record<Label, number>

/** The fires that one random sample speaks for. */
export interface Stratum {
  unlabelled: number
  sample: LabelCounts
  /** Labels picked by hand since the draw, on fires that the sample has not reached. */
  picked: LabelCounts
  /** Those of the unlabelled that the sample has reached: their label was undone. */
  undone: number
  /** Where cards were judged together with their repeats. */
  repeats?: {
    /** The repeats that the sample has not reached. Those that it has are in `sample`. */
    ahead: LabelCounts
    /** The fires of the sample whose call is in it more than once. */
    recurring: LabelCounts
  }
}

export interface Evidence {
  fires: number
  /** Every label, however it was picked. */
  labels: LabelCounts
  strata: Stratum[]
}

export interface FalsePositives {
  labelled: number
  unlabelled: number
  wrong: number
  /** Wrong over wrong and right. It is biased by how the labels were picked, so it is never the headline. */
  ratio: number | null
  estimate: number | null
  low: number | null
  high: number | null
  /** How many of the labels count as a random sample. */
  sampled: number
  /** Fires of a sample whose label was undone. The next round asks for them first. */
  undone: number
  /** Fires that are unsure, or unlabelled and outside every sample. */
  unknown: number
}

/** The formula counts no unknown fire as wrong. Past this share of them it would understate, and the bound says more. */
const MOST_UNKNOWN = 0.1

const NO_LABELS: LabelCounts = { right: 0, wrong: 0, unsure: 0 }

export function byLabel(count: (label: Label) => number): LabelCounts {
  return { right: count('right'), wrong: count('wrong'), unsure: count('unsure') }
}

/** Every label on a stratum's fires. */
export function labelsIn({ sample, picked, repeats }: Stratum): LabelCounts {
  return byLabel((label) => sample[label] + picked[label] + (repeats?.ahead[label] ?? 0))
}

export function totalLabels({ right, wrong, unsure }: LabelCounts): number {
  return right + wrong + unsure
}

/**
 * The share of the unlabelled that is likely wrong. They are the calls that the sample has not met, so it goes by the
 * calls that the sample met only once (Good and Turing). A common call would otherwise speak for the rare ones.
 */
function likelyShare({ sample, repeats }: Stratum): number {
  const { wrong, right } = repeats?.recurring ?? NO_LABELS
  const lone = share(sample.wrong - wrong, sample.wrong + sample.right - wrong - right)
  return lone ?? sample.wrong / (sample.wrong + sample.right)
}

/** How many more of a stratum's fires are wrong than its labels say: the bounds, and the likeliest count. */
function furtherWrong(stratum: Stratum): { bounds: Interval; likely: number } {
  const { unlabelled, sample, picked, undone } = stratum
  const given = labelsIn(stratum)
  const all = unlabelled + totalLabels(given)
  const known = given.wrong
  const open = unlabelled + given.unsure
  // A fire of the sample that has no answer counts as right for one end and as wrong for the other.
  const found: Interval = [sample.wrong, sample.wrong + sample.unsure + undone]
  const [fewest, most] = markedBounds(found, totalLabels(sample) + undone, all)
  // Picks narrow the bounds by what they prove. Where they prove the sample wrong, only the proof is left.
  const isRefuted = most < known || fewest > known + open
  const bounds: Interval = isRefuted ? [0, open] : [Math.max(0, fewest - known), Math.min(open, most - known)]
  // Picks choose what they find, so the sample's share is of the fires as they were before any was picked.
  const expected = (unlabelled + picked.wrong + picked.right) * likelyShare(stratum)
  return { bounds, likely: clamp(expected - picked.wrong, bounds[0], Math.min(bounds[1], unlabelled)) }
}

export function falsePositivesOf({ fires, labels, strata }: Evidence): FalsePositives {
  const { right, wrong } = labels
  const spoken = strata.filter(({ sample }) => sample.right + sample.wrong > 0)
  const further = spoken.map(furtherWrong)
  const unknown = fires - right - wrong - sumBy(spoken, (stratum) => stratum.unlabelled)
  const outside = unknown - sumBy(spoken, (stratum) => labelsIn(stratum).unsure)
  const low = wrong + sumBy(further, ({ bounds }) => bounds[0])
  const high = wrong + sumBy(further, ({ bounds }) => bounds[1]) + outside
  const estimate = wrong + sumBy(further, ({ likely }) => likely)
  const beyondSamples = unknown - sumBy(spoken, ({ sample }) => sample.unsure)
  const isBacked = unknown === 0 || (spoken.length > 0 && beyondSamples <= MOST_UNKNOWN * fires)
  return {
    labelled: totalLabels(labels),
    unlabelled: fires - totalLabels(labels),
    wrong,
    ratio: share(wrong, wrong + right),
    estimate: isBacked ? share(estimate, fires) : null,
    low: share(low, fires),
    high: share(high, fires),
    sampled: sumBy(strata, ({ sample }) => totalLabels(sample)),
    undone: sumBy(strata, (stratum) => stratum.undone),
    unknown,
  }
}

/** Whether the figure is a count. A sample's bounds can meet, too, while some fires are still unseen. */
export function isExact({ unlabelled, unknown }: FalsePositives): boolean {
  return unlabelled === 0 && unknown === 0
}

/** The headline: the estimate, else a bound, else a dash. */
export function formatFalsePositives({ estimate, low, high }: FalsePositives): string {
  if (estimate !== null) return formatPercent(estimate)
  if (low) return `at least ${formatPercent(low)}`
  return high !== null && high < 1 ? `at most ${formatPercent(high)}` : DASH
}

/** Null where there are no fires. */
export function intervalOf({ low, high }: FalsePositives): Interval | null {
  return low === null || high === null ? null : [low, high]
}

/** What stands behind the headline: `8.7–49.0%; 20 labels`. Empty where there are no labels. */
export function formatBacking(figure: FalsePositives): string {
  const interval = intervalOf(figure)
  if (figure.labelled === 0 || !interval) return ''
  return `${isExact(figure) ? 'exact' : formatInterval(interval)}; ${plural(figure.labelled, 'label')}`
}

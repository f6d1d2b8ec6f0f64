import { partition, sumBy } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import type { Label } from '@/core/vocabulary'
import {
  byLabel,
  type Evidence,
  falsePositivesOf,
  type LabelCounts,
  labelsIn,
  type Stratum,
  totalLabels,
} from '../false-positives'
import { isSettled, type Limits } from './standing'

/** The fires that exactly the same samples cover. */
export interface Pool {
  id: number
  samples: number[]
  /** The lowest rank that has not been asked for; Infinity where none is left. */
  frontier: number
}

export interface FireCount {
  /** 0 outside every sample. */
  poolId: number
  label: Label | ''
  fires: number
}

/** Random labels that lie below their pool's frontier. */
export interface SampleCount extends FireCount {
  /** The highest of their ranks. */
  reach: number
}

/** Fires of a pool that are out of turn: picked by hand since the draw, or with no label because it was undone. */
export interface StrayCount extends FireCount {
  /** Null past the pool's frontier. */
  rank: number | null
}

/**
 * Fires that were judged together. A sample takes in every repeat that comes before its first unlabelled fire: it is
 * then a plain random sample, however many cards it took. A `lone card` has no such repeat.
 */
export interface RepeatCount extends SampleCount {
  place: 'card' | 'lone card' | 'reached' | 'ahead'
}

function labelCounts(counts: readonly FireCount[]): LabelCounts {
  return byLabel((label) => sumBy(counts, (count) => (count.label === label ? count.fires : 0)))
}

/**
 * Maps each pool to its stratum. A sample's pools are one stratum as far as they were reviewed to the same depth.
 * One that an earlier sample took deeper is over-represented, and stays apart until the rest catch up.
 */
export function stratify(pools: readonly Pool[], sampled: readonly SampleCount[]): Map<number, string> {
  const reaches = new Map<number, number>()
  for (const { poolId, reach } of sampled) reaches.set(poolId, Math.max(reach, reaches.get(poolId) ?? 0))
  const strata = new Map<number, string>()
  const coverage = pools.flatMap((pool) => pool.samples.map((sample) => ({ sample, pool })))
  // The widest goes first, so that a narrower draw does not cut its stratum in two; then the newest.
  const samples = [...groupBy(coverage, (each) => each.sample)].sort(([a, x], [b, y]) => y.length - x.length || b - a)
  for (const [sample, covered] of samples) {
    const free = covered.map(({ pool }) => pool).filter(({ id }) => !strata.has(id))
    const depth = Math.min(...free.map((pool) => pool.frontier))
    const level = free.filter(({ id }) => (reaches.get(id) ?? -1) < depth)
    if (level.some(({ id }) => reaches.has(id))) for (const { id } of level) strata.set(id, `sample ${sample}`)
  }
  return new Map(pools.map(({ id }) => [id, strata.get(id) ?? `pool ${id}`]))
}

/** For each pool, the lowest rank in its stratum that has not been asked for. */
export function depthsOf(pools: readonly Pool[], strata: ReadonlyMap<number, string>): Map<number, number> {
  const levels = [...groupBy(pools, ({ id }) => strata.get(id)).values()]
  return new Map(
    levels.flatMap((level) => level.map(({ id }) => [id, Math.min(...level.map((pool) => pool.frontier))])),
  )
}

/** The labels within a filter, split by `Key`. */
export interface Labels<Key> {
  counts: (FireCount & Key)[]
  sampled: (SampleCount & Key)[]
  strays: (StrayCount & Key)[]
  repeats?: (RepeatCount & Key)[]
  /** From `stratify`. */
  strata: ReadonlyMap<number, string>
}

function unlabelledOf(counts: readonly FireCount[]): number {
  return sumBy(counts, (count) => (count.label === '' ? count.fires : 0))
}

/** A sample is all the fires up to its highest rank. Leaving out those that a hand reached first would bias it. */
function stratumOf(members: FireCount[], cards: SampleCount[], strays: StrayCount[], repeats: RepeatCount[]): Stratum {
  const at = (...places: RepeatCount['place'][]): RepeatCount[] => repeats.filter(({ place }) => places.includes(place))
  const sample = [...cards, ...at('reached')]
  const reach = sample.reduce((highest, count) => Math.max(highest, count.reach), 0)
  const [reached, ahead] = partition(strays, ({ rank }) => rank !== null && rank <= reach)
  return {
    unlabelled: unlabelledOf(members),
    sample: labelCounts([...sample, ...reached]),
    picked: labelCounts(ahead),
    undone: unlabelledOf(reached),
    repeats: { ahead: labelCounts(at('ahead')), recurring: labelCounts(at('card', 'reached')) },
  }
}

/** The evidence on the part of the labels that `isIn` picks, given how often that part fired. */
export function evidenceOf<Key>(
  labels: Labels<Key>,
  fires: number,
  isIn: (key: Key) => boolean = () => true,
): Evidence {
  const [counts, sampled] = [labels.counts.filter(isIn), labels.sampled.filter(isIn)]
  const nameOf = ({ poolId }: FireCount): string | undefined => labels.strata.get(poolId)
  const [members, strays] = [groupBy(counts, nameOf), groupBy(labels.strays.filter(isIn), nameOf)]
  const repeats = groupBy(labels.repeats?.filter(isIn) ?? [], nameOf)
  return {
    // The rollups are read a moment apart from the labels, and may lag a fire that was just labelled.
    fires: Math.max(
      fires,
      sumBy(counts, (count) => count.fires),
    ),
    labels: labelCounts(counts),
    strata: [...groupBy(sampled, nameOf)].map(([name, sample]) =>
      stratumOf(members.get(name) ?? [], sample, strays.get(name) ?? [], repeats.get(name) ?? []),
    ),
  }
}

/**
 * About how many more random labels would settle the gate's standing, if they fall as the sample has so far.
 * Null where there is no sample to go by, or where even labelling every fire would not settle it.
 */
export function labelsToSettle(evidence: Evidence, limits: Limits): number | null {
  if (isSettled(falsePositivesOf(evidence), limits)) return 0
  const { fires, labels, strata } = evidence
  const sample = byLabel((label) => sumBy(strata, (stratum) => stratum.sample[label]))
  const picked = byLabel((label) => sumBy(strata, (stratum) => labelsIn(stratum)[label] - stratum.sample[label]))
  const size = totalLabels(sample)
  const unlabelled = fires - totalLabels(labels)
  for (
    let more = 1;
    size > 0 && more <= unlabelled;
    more = Math.max(more + 1, Math.min(unlabelled, Math.floor(more * 1.05)))
  ) {
    const wrong = Math.round((more * sample.wrong) / size)
    const right = more - Math.round((more * (sample.wrong + sample.unsure)) / size)
    const next = { right, wrong, unsure: more - right - wrong }
    const grown = (counts: LabelCounts): LabelCounts => byLabel((label) => counts[label] + next[label])
    const stratum = { unlabelled: unlabelled - more, sample: grown(sample), picked, undone: 0 }
    const then = { fires, labels: grown(labels), strata: [stratum] }
    if (isSettled(falsePositivesOf(then), limits)) return more
  }
  return null
}

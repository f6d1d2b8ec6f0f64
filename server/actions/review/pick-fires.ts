import { UserError } from '@/core/user-error'
import { isFire } from '@/core/vocabulary'
import type { Day } from '@/domain/days'
import { type Params, parseRunFilter, type RunFilter } from '@/domain/filter'
import { formatNames } from '@/domain/format'
import { rangeParams } from '@/domain/links'
import type { LabelRequest, Picked } from '@/domain/review/label'
import { namedRuns } from '@/server/read/review/named-runs'
import { poolsOf } from '@/server/read/review/pools'
import { searchRuns } from '@/server/read/runs/search'
import type { Store } from '@/server/store/database/database'
import { allOf, type Condition, col, eb, listOf, subquery } from '@/server/store/database/expressions'
import { NAMES_ITS_GATE, onlyFires } from '@/server/store/review/fires'
import { ACTIONS_WITH_REPEATS, IS_UNLABELLED, repeatsOf } from '@/server/store/review/repeats'
import { runsMatching } from '@/server/store/runs/run-filter'

/** The fires that a request labels, and what that does to the sample. */
export interface Selection {
  picked: Picked
  seqs: number[]
  /** Whether a row of "Fire" is in the sample once it has the label. */
  sampled: Condition
  /** Fires that keep their label but leave the sample, because their like are being picked out of the rest. */
  withdrawn: number[]
  filter: Params | null
}

const WAS_SAMPLED = col('Fire.sampled')

async function seqsWhere(tx: Store, where: Condition): Promise<number[]> {
  return (await tx.sql.selectFrom('Run as r').select('seq').where(where).execute()).map(({ seq }) => seq)
}

function fireSeqs(tx: Store, filter: RunFilter): Promise<number[]> {
  return seqsWhere(tx, allOf([runsMatching(tx, onlyFires(filter)), NAMES_ITS_GATE]))
}

async function byFilter(tx: Store, params: Params, today: Day): Promise<Selection> {
  const { filter } = await searchRuns(tx, parseRunFilter(params, today))
  const seqs = await fireSeqs(tx, filter)
  if (seqs.length === 0) throw new UserError('filter: no fire matches. Nothing was changed.')
  const isCorrection = filter.label !== undefined && filter.label !== 'none'
  return {
    picked: 'bulk',
    seqs,
    sampled: isCorrection ? WAS_SAMPLED : eb.lit(false),
    withdrawn: filter.label === 'none' ? await fireSeqs(tx, { ...filter, label: 'any' }) : [],
    filter: { ...params, ...rangeParams(filter) },
  }
}

async function fromSample(
  tx: Store,
  sampleId: number,
  cards: number[],
  scope: LabelRequest['repeats'],
): Promise<Pick<Selection, 'picked' | 'seqs' | 'sampled'>> {
  const pools = listOf(tx, await poolsOf(tx, sampleId))
  const sampled = eb('Fire.poolId', 'in', pools).and(eb('Fire.label', '=', '').or(WAS_SAMPLED))
  const [card] = cards
  if (!scope || card === undefined) return { picked: 'random', seqs: cards, sampled }
  // A card that is answered again, as after a reply was lost, takes along the repeats that it took before.
  const earlier = subquery('Fire')
    .select('actionId')
    .where('runSeq', '=', card)
    .where('actionId', 'in', ACTIONS_WITH_REPEATS)
  const isOpen = eb.or([IS_UNLABELLED, eb('f.actionId', 'in', earlier)])
  const repeats = await repeatsOf(tx, card, allOf([isOpen, scope === 'sampled' && eb('f.poolId', 'in', pools)]))
  return {
    picked: repeats && scope === 'all' ? 'ruling' : repeats?.length ? 'repeats' : 'random',
    seqs: [card, ...(repeats ?? []).map(({ seq }) => seq)],
    sampled: sampled.and('Fire.runSeq', '=', card),
  }
}

export async function pickFires(tx: Store, request: LabelRequest, today: Day): Promise<Selection> {
  const { filter, runIds = [], sampleId, suspectsBefore } = request
  if (filter) return byFilter(tx, filter, today)
  const runs = await namedRuns(tx, runIds)
  const passes = runs.filter((run) => !isFire(run.verdict)).map((run) => run.id)
  if (passes.length > 0) {
    throw new UserError(
      `runIds: only a fire takes a label, and ${formatNames(passes)} did not fire. Nothing was changed.`,
    )
  }
  const named = { seqs: runs.map((run) => run.seq), withdrawn: [], filter: null }
  if (sampleId !== undefined) return { ...named, ...(await fromSample(tx, sampleId, named.seqs, request.repeats)) }
  if (suspectsBefore) {
    const withdrawn = await seqsWhere(tx, eb('r.id', 'in', listOf(tx, suspectsBefore)))
    return { ...named, picked: 'suspect', sampled: eb.lit(false), withdrawn }
  }
  // Naming a sampled fire corrects the sample. Any other stays among the fires that the sample speaks for.
  return { ...named, picked: runs.length === 1 ? 'hand' : 'bulk', sampled: WAS_SAMPLED }
}

import sql, { type Sql } from 'sql-template-tag'
import type { Day } from '@/domain/days'
import { type Params, parseRunFilter, type RunFilter } from '@/domain/filter'
import { formatNames } from '@/domain/format'
import { rangeParams } from '@/domain/links'
import type { LabelRequest, Picked } from '@/domain/review/label'
import { UserError } from '@/hooks-client/protocol/user-error'
import { isFire } from '@/hooks-client/protocol/vocabulary'
import { listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { runsMatching } from '../queries/run-filter'
import { onlyFires } from './fires'
import { namedRuns } from './named-runs'
import { poolsOf } from './pools'

/** The fires that a request labels, and what that does to the sample. */
export interface Selection {
  picked: Picked
  seqs: number[]
  /** Whether a row of "Fire" is in the sample once it has the label. */
  sampled: Sql
  /** Fires that keep their label but leave the sample, because their like are being picked out of the rest. */
  withdrawn: number[]
  filter: Params | null
}

async function seqsWhere(tx: Store, where: Sql): Promise<number[]> {
  return (await tx.rows<{ seq: number }>(sql`SELECT r."seq" FROM "Run" r WHERE ${where}`)).map(({ seq }) => seq)
}

function fireSeqs(tx: Store, filter: RunFilter): Promise<number[]> {
  return seqsWhere(tx, runsMatching(tx, onlyFires(filter)))
}

async function byFilter(tx: Store, params: Params, today: Day): Promise<Selection> {
  const filter = parseRunFilter(params, today)
  const seqs = await fireSeqs(tx, filter)
  if (seqs.length === 0) throw new UserError('filter: no fire matches. Nothing was changed.')
  const isCorrection = filter.label !== undefined && filter.label !== 'none'
  return {
    picked: 'bulk',
    seqs,
    sampled: isCorrection ? sql`"sampled"` : sql`false`,
    withdrawn: filter.label === 'none' ? await fireSeqs(tx, { ...filter, label: 'any' }) : [],
    filter: { ...params, ...rangeParams(filter) },
  }
}

export async function pickFires(tx: Store, request: LabelRequest, today: Day): Promise<Selection> {
  const { filter, runIds = [], sampleId, suspectsBefore, label } = request
  if (filter) return byFilter(tx, filter, today)
  const runs = await namedRuns(tx, runIds)
  const passes = runs.filter((run) => !isFire(run.verdict)).map((run) => run.id)
  if (passes.length > 0) {
    throw new UserError(
      `runIds: only a fire takes a label, and ${formatNames(passes)} did not fire. Nothing was changed.`,
    )
  }
  const named = { seqs: runs.map((run) => run.seq), withdrawn: [], filter: null }
  if (sampleId !== undefined) {
    const pools = listOf(tx, await poolsOf(tx, sampleId))
    return { ...named, picked: 'random', sampled: sql`"poolId" IN ${pools} AND ("label" = '' OR "sampled")` }
  }
  if (suspectsBefore) {
    const withdrawn = await seqsWhere(tx, sql`r."id" IN ${listOf(tx, suspectsBefore)}`)
    return { ...named, picked: 'suspect', sampled: sql`false`, withdrawn }
  }
  // A change of mind about one sampled fire corrects the sample; it is not a new pick.
  return runs.length === 1
    ? { ...named, picked: 'hand', sampled: sql`"sampled" AND "label" <> ${label}` }
    : { ...named, picked: 'bulk', sampled: sql`false` }
}

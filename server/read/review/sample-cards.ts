import { falsePositivesOf } from '@/domain/false-positives'
import { type CountFilter, parseRunFilter } from '@/domain/filter'
import type { Progress, SampleReply } from '@/domain/review/sample'
import { labelsToSettle } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { found } from '@/server/store/http-error'
import { readLimits } from '@/server/store/review/limits'
import { runsWithIds } from '../runs/run-detail'
import { cardsOf } from './cards'
import { totalEvidence } from './false-positives'
import { poolsOf } from './pools'

export async function progressOf(db: Store, filter: CountFilter): Promise<Progress> {
  const evidence = await totalEvidence(db, filter)
  const limits = await readLimits(db)
  return {
    fires: evidence.fires,
    figure: falsePositivesOf(evidence),
    limits,
    toSettle: labelsToSettle(evidence, limits),
  }
}

/** The ids of a sample's unlabelled fires, lowest rank first. */
async function nextInSample(db: Store, sampleId: number, limit: number): Promise<string[]> {
  const next: { id: string; rank: number }[] = []
  for (const poolId of await poolsOf(db, sampleId)) {
    const lowest = await db.sql
      .selectFrom('Fire as f')
      .innerJoin('Run as r', 'r.seq', 'f.runSeq')
      .select(['r.id', 'f.rank'])
      .where('f.poolId', '=', poolId)
      .where('f.label', '=', '')
      .orderBy('f.rank')
      .limit(limit)
      .execute()
    next.push(...lowest)
  }
  return next
    .sort((a, b) => a.rank - b.rank)
    .slice(0, limit)
    .map(({ id }) => id)
}

export async function readSample(db: Store, id: number, limit: number): Promise<SampleReply> {
  const { filter } = found(await db.prisma.sample.findUnique({ where: { id } }), 'sample')
  const ids = limit > 0 ? await nextInSample(db, id, limit) : []
  const runs = await runsWithIds(db, ids)
  const fires = runs.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)).map((run) => ({ run, signs: [] }))
  return { id, cards: await cardsOf(db, fires), progress: await progressOf(db, parseRunFilter(JSON.parse(filter), 0)) }
}

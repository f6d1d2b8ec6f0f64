import { falsePositivesOf } from '@/domain/false-positives'
import { type CountFilter, type Params, parseRunFilter } from '@/domain/filter'
import type { Progress, ReviewCard, SampleReply } from '@/domain/review/sample'
import { labelsToSettle } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { allOf, eb, listOf, lookUp } from '@/server/store/database/expressions'
import { found } from '@/server/store/http-error'
import { readLimits } from '@/server/store/review/limits'
import { IS_UNLABELLED, repeatsOf } from '@/server/store/review/repeats'
import { runsWithIds } from '../runs/run-detail'
import { type CardFire, cardsOf } from './cards'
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

/** A sample's unlabelled fires, lowest rank first. */
export class Deck {
  /** Dealt already, as a card or as a card's repeat. */
  private readonly dealt: number[] = []

  private constructor(
    private readonly db: Store,
    private readonly sampleId: number,
    private readonly poolIds: number[],
    private readonly withRepeats: boolean,
  ) {}

  static async of(db: Store, sampleId: number, { withRepeats }: { withRepeats: boolean }): Promise<Deck> {
    return new Deck(db, sampleId, await poolsOf(db, sampleId), withRepeats)
  }

  private async lowest(limit: number): Promise<{ seq: number; id: string; rank: number; repoId: number }[]> {
    const fires = []
    for (const poolId of this.poolIds) {
      const lowest = await this.db.sql
        .selectFrom('Fire as f')
        .innerJoin('Run as r', 'r.seq', 'f.runSeq')
        .innerJoin('Series as s', 's.id', 'f.seriesId')
        .select(['r.seq', 'r.id', 'f.rank', 's.repoId'])
        .where('f.poolId', '=', poolId)
        .where('f.label', '=', '')
        .where(allOf([this.dealt.length > 0 && eb('f.runSeq', 'not in', listOf(this.db, this.dealt))]))
        .orderBy('f.rank')
        .limit(limit)
        .execute()
      fires.push(...lowest)
    }
    return fires.sort((a, b) => a.rank - b.rank).slice(0, limit)
  }

  private async takeRepeats({ seq, repoId }: { seq: number; repoId: number }): Promise<ReviewCard['repeats']> {
    const { db } = this
    const repeats = await repeatsOf(db, seq, eb('f.poolId', 'in', listOf(db, this.poolIds)).and(IS_UNLABELLED))
    if (!repeats) return undefined
    for (const repeat of repeats) this.dealt.push(repeat.seq)
    const repos = await lookUp(db, 'Repo', 'id', new Set([repoId, ...repeats.map((each) => each.repoId)]), 'name')
    return { fires: repeats.length, repos: repos.map(({ name }) => name).sort() }
  }

  async deal(limit: number): Promise<ReviewCard[]> {
    const fires: CardFire[] = []
    while (fires.length < limit) {
      // A card's repeats may be the very next fires.
      const next = await this.lowest(this.withRepeats ? 1 : limit - fires.length)
      if (next.length === 0) break
      const runs = await runsWithIds(
        this.db,
        next.map(({ id }) => id),
      )
      for (const fire of next) {
        this.dealt.push(fire.seq)
        const run = runs.find(({ id }) => id === fire.id)
        const repeats = this.withRepeats ? await this.takeRepeats(fire) : undefined
        if (run) fires.push({ run, signs: [], sampleId: this.sampleId, repeats })
      }
    }
    return cardsOf(this.db, fires)
  }
}

export async function filterOfSample(db: Store, id: number): Promise<Params> {
  return JSON.parse(found(await db.prisma.sample.findUnique({ where: { id } }), 'sample').filter)
}

export async function readSample(db: Store, id: number, limit: number, withRepeats = false): Promise<SampleReply> {
  const filter = parseRunFilter(await filterOfSample(db, id), 0)
  const cards = await (await Deck.of(db, id, { withRepeats })).deal(limit)
  return { id, cards, progress: await progressOf(db, filter) }
}

import { agent } from '@/core/agents'
import { attemptOf, callIn } from '@/domain/attempt'
import { WITH_REPEATS } from '@/domain/review/label'
import type { Store } from '../database/database'
import { type Condition, col, eb, orElse, subquery } from '../database/expressions'
import { type StoredInput, withInputs } from '../inputs/load-inputs'

/** Inputs are unpacked this many at a time. */
const PAGE_RUNS = 2000

/** Of a run `r`'s row `f` in "Fire", which it may lack. */
export const IS_UNLABELLED: Condition = eb(orElse(col('f.label'), ''), '=', '')

export const ACTIONS_WITH_REPEATS = subquery('LabelAction').select('id').where('picked', 'in', WITH_REPEATS)

/** All that a card shows of a call. Null where too little is on record to call two the same. */
function likenessOf({ input, trimmed, masked }: StoredInput): string | null {
  if (!input || trimmed || masked || !(callIn(input) || agent.subjectOf(input))) return null
  return JSON.stringify(attemptOf(input))
}

/**
 * A fire's repeats: the other fires in which its gate gave the same verdict and reason for the same call. `among` is a
 * condition on a run `r` and its row `f` in "Fire". Null where the fire can have none.
 *
 * They are found from the inputs each time, since a stored hash of a call would outlive a text that was forgotten.
 */
export async function repeatsOf(
  db: Store,
  seq: number,
  among: Condition,
): Promise<{ seq: number; repoId: number }[] | null> {
  const runs = db.sql.selectFrom('Run as r').innerJoin('Series as s', 's.id', 'r.seriesId')
  const rows = await runs
    .innerJoin('Handler as h', 'h.id', 's.handlerId')
    .select(['h.gateId', 's.verdict', 's.tool', 'r.subject', 'r.reason', 'r.packId', 'r.packLine'])
    .where('r.seq', '=', seq)
    .execute()
  const [fire] = await withInputs(db, rows)
  const likeness = fire && likenessOf(fire)
  if (!fire || !likeness) return null
  const series = subquery('Series')
    .select('id')
    .where('handlerId', 'in', subquery('Handler').select('id').where('gateId', '=', fire.gateId))
    .where((row) => row.and({ grain: 'full', verdict: fire.verdict, tool: fire.tool }))
  const candidates = await runs
    .leftJoin('Fire as f', 'f.runSeq', 'r.seq')
    .select(['r.seq', 's.repoId', 'r.packId', 'r.packLine'])
    .where('r.seriesId', 'in', series)
    .where('r.subject', '=', fire.subject)
    .where(orElse(col('r.reason'), ''), '=', fire.reason ?? '')
    .where('r.seq', '<>', seq)
    .where(among)
    .orderBy('r.packId')
    .execute()
  const repeats: { seq: number; repoId: number }[] = []
  for (let at = 0; at < candidates.length; at += PAGE_RUNS) {
    for (const run of await withInputs(db, candidates.slice(at, at + PAGE_RUNS))) {
      if (likenessOf(run) === likeness) repeats.push({ seq: run.seq, repoId: run.repoId })
    }
  }
  return repeats
}

import { attemptOf } from '@/domain/attempt'
import type { CountFilter } from '@/domain/filter'
import type { Suggestion } from '@/domain/review/suggestion'
import type { Store } from '@/server/store/database/database'
import { COUNT } from '@/server/store/database/expressions'
import { onlyFires } from '@/server/store/review/fires'
import { ALL_TIME } from '@/server/store/runs/count-runs'
import { runsPassing } from '@/server/store/runs/run-filter'
import { runsWithIds } from '../runs/run-detail'

/**
 * The newest suggestions that wait for the owner, on fires of any age, and how many do. Only their own view reads this:
 * beside a random card, a model's answer would sway the owner's.
 */
export async function listSuggestions(
  db: Store,
  filter: CountFilter,
  limit: number,
): Promise<{ suggestions: Suggestion[]; total: number }> {
  const waiting = db.sql
    .selectFrom('Suggestion')
    .innerJoin('Run as r', 'r.seq', 'Suggestion.runSeq')
    .where(runsPassing(db, onlyFires({ ...filter, ...ALL_TIME, enforced: 'any', label: 'none' } as const)))
  const { total } = await waiting.select(COUNT.as('total')).executeTakeFirstOrThrow()
  const rows = await waiting
    .select(['r.id', 'Suggestion.label', 'Suggestion.reason', 'Suggestion.by', 'Suggestion.at'])
    .orderBy('Suggestion.at', 'desc')
    .orderBy('r.seq', 'desc')
    .limit(limit)
    .execute()
  const runs = await runsWithIds(
    db,
    rows.map(({ id }) => id),
  )
  const suggestions = rows.flatMap(({ id, ...said }) => {
    const run = runs.find((each) => each.id === id)
    return run ? { ...said, run, attempt: run.input && attemptOf(run.input) } : []
  })
  return { suggestions, total }
}

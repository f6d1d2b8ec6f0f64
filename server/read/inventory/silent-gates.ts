import type { Filter } from '@/domain/filter'
import { type Silence, silencesIn } from '@/domain/findings/rules/silent'
import type { Store } from '@/server/store/database/database'
import { col, eb, listOf, rowByRow, total } from '@/server/store/database/expressions'
import { remember } from '@/server/store/database/remember'
import { placeMatching } from '@/server/store/runs/series-filter'
import { removalsIn } from './read-fleet'

/** Where wrapped gates have stopped running, or never began, though calls that match them go on. */
export function silentGates(db: Store, { from, to, repo, persona, agent }: Filter, now: number): Promise<Silence[]> {
  const filter = { from, to, repo, persona, agent }
  return remember(db, ['silences', filter], () => findSilences(db, filter, now), now)
}

async function findSilences(db: Store, filter: Filter, now: number): Promise<Silence[]> {
  const inRange = eb.between('Expectation.day', filter.from, filter.to)
  // Few rows have a miss. Without `rowByRow`, SQLite reads every expectation of the range.
  const missing = await db.sql
    .selectFrom('Expectation')
    .select('handlerId')
    .distinct()
    .where('missed', '>', 0)
    .where(rowByRow(inRange))
    .execute()
  if (missing.length === 0) return []
  const handlerIds = missing.map(({ handlerId }) => handlerId)
  const days = await db.sql
    .selectFrom('Expectation')
    .innerJoin('Handler as h', 'h.id', 'handlerId')
    .innerJoin('Gate as g', 'g.id', 'h.gateId')
    .innerJoin('Repo as p', 'p.id', 'repoId')
    .select(['g.id as gateId', 'g.name as gate', 'p.id as repoId', 'p.name as repo', 'place', 'day'])
    .select(({ ref }) => [total(ref('expected')).as('expected'), total(ref('missed')).as('missed')])
    .select(({ fn }) => [
      fn.min('firstAt').as('firstAt'),
      fn.max('lastAt').as('lastAt'),
      fn.max('heardAt').as('heardAt'),
    ])
    .where(inRange)
    .where('expected', '>', 0)
    .where('handlerId', 'in', listOf(db, handlerIds))
    .where(placeMatching(filter, col('Expectation.persona')))
    .groupBy(['g.id', 'g.name', 'p.id', 'p.name', 'place', 'day'])
    .orderBy('day', 'desc')
    .execute()
  const silences = silencesIn(days, now)
  if (silences.length === 0) return []
  const isRemoved = await removalsIn(db, filter)
  return silences.filter(({ gateId, repo }) => !isRemoved({ gateId, repo, at: 0 }))
}

import { spanOf } from '@/domain/days'
import type { CountFilter } from '@/domain/filter'
import type { Period } from '@/domain/modes/period'
import type { Store } from '@/server/store/database/database'
import { allOf, type Condition, eb, listOf, subquery } from '@/server/store/database/expressions'

/** The handlers that have ever been a candidate beside a live gate. */
export const CANDIDATE_HANDLERS = subquery('ModePeriod').select('handlerId').where('mode', '=', 'candidate')

/** Oldest first. */
export function periodsWhere(db: Store, condition: Condition): Promise<Period[]> {
  return db.sql
    .selectFrom('ModePeriod')
    .innerJoin('Handler as h', 'h.id', 'ModePeriod.handlerId')
    .innerJoin('Gate as g', 'g.id', 'h.gateId')
    .innerJoin('Repo as p', 'p.id', 'ModePeriod.repoId')
    .select(['ModePeriod.id', 'h.gateId', 'g.name as gate', 'ModePeriod.handlerId', 'h.command', 'p.name as repo'])
    .select(['h.name', 'mode', 'since', 'until', 'by', 'ending'])
    .where(condition)
    .orderBy('since')
    .orderBy('ModePeriod.id')
    .execute()
}

/** Those that touch a range. A mode is set in a repo, so it holds for every persona and agent there. */
export function listPeriods(db: Store, { repo, gateIds, ...range }: CountFilter): Promise<Period[]> {
  const { start, end } = spanOf(range, db.zone)
  return periodsWhere(
    db,
    allOf([
      eb('ModePeriod.since', '<', end),
      eb('ModePeriod.until', 'is', null).or('ModePeriod.until', '>=', start),
      repo !== undefined && eb('p.name', '=', repo),
      gateIds && eb('h.gateId', 'in', listOf(db, gateIds)),
    ]),
  )
}

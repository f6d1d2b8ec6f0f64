import { agent } from '@/core/agents'
import type { Activity } from '@/domain/coverage/activity'
import { type BlindSpot, blindSpots, outdatedGuards } from '@/domain/coverage/blind-spots'
import { isActiveGuard } from '@/domain/coverage/guards'
import type { Filter } from '@/domain/filter'
import { reposOf } from '@/domain/format'
import type { Fleet } from '@/domain/inventory/wiring'
import type { Store } from '@/server/store/database/database'
import { col, eb, listOf, total } from '@/server/store/database/expressions'
import { placeMatching } from '@/server/store/runs/series-filter'
import { guardFires } from './guard-fires'

function activity(db: Store) {
  return db.sql
    .selectFrom('Activity')
    .innerJoin('Repo as p', 'p.id', 'repoId')
    .select(['p.name as repo', 'kind', 'Activity.name', total(col('Activity.calls')).as('calls')])
    .groupBy(['p.name', 'kind', 'Activity.name'])
}

export function activityIn(db: Store, filter: Filter): Promise<Activity[]> {
  return activity(db)
    .select('tool')
    .where(eb.between('Activity.day', filter.from, filter.to))
    .where('kind', 'in', ['tool', 'subagent', 'shell-write'])
    .where(placeMatching(filter, col('Activity.persona')))
    .groupBy('tool')
    .having(eb.fn.sum('Activity.calls'), '>', 0)
    .execute()
}

export async function findBlindSpots(db: Store, fleet: Fleet, filter: Filter): Promise<BlindSpot[]> {
  if (!fleet.wirings.some(isActiveGuard)) return []
  const isEdit = eb('Activity.kind', 'in', ['folder', 'filetype']).and(
    'Activity.tool',
    'in',
    listOf(db, agent.toolsOf('write')),
  )
  const sightings = await activity(db)
    .select(({ fn }) => [fn.min('day').as('firstDay'), fn.max('day').as('lastDay')])
    .where('day', '<=', filter.to)
    .where('calls', '>', 0)
    .where('p.name', 'in', listOf(db, reposOf(fleet.wirings)))
    .where(eb('Activity.kind', '=', 'tool').or(isEdit))
    .execute()
  const guards = outdatedGuards(fleet, sightings, filter.from, db.zone)
  return blindSpots(guards, await guardFires(db, guards))
}

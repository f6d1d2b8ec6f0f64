import sql from 'sql-template-tag'
import type { Activity } from '@/domain/coverage/activity'
import { type BlindSpot, blindSpots, outdatedGuards, type Sighting } from '@/domain/coverage/blind-spots'
import { isActiveGuard } from '@/domain/coverage/guards'
import type { Fleet } from '@/domain/coverage/wiring'
import { reposOf } from '@/domain/distinct'
import type { Filter } from '@/domain/filter'
import { EDIT_TOOLS } from '@/domain/tools'
import { allOf, listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { placeMatching } from '../queries/place-filter'
import { guardFires } from './guard-fires'

export function activityIn(db: Store, filter: Filter): Promise<Activity[]> {
  const where = allOf([
    sql`s."day" BETWEEN ${filter.from} AND ${filter.to} AND s."kind" IN ('tool', 'subagent', 'shell-write')`,
    placeMatching(filter),
  ])
  return db.rows(sql`
    SELECT p."name" AS "repo", s."kind", s."name", s."tool", CAST(SUM(s."calls") AS BIGINT) AS "calls"
    FROM "Activity" s JOIN "Repo" p ON p."id" = s."repoId" WHERE ${where}
    GROUP BY 1, 2, 3, 4 HAVING SUM(s."calls") > 0`)
}

export async function findBlindSpots(db: Store, fleet: Fleet, filter: Filter): Promise<BlindSpot[]> {
  if (!fleet.wirings.some(isActiveGuard)) return []
  const sightings = await db.rows<Sighting>(sql`
    SELECT p."name" AS "repo", a."kind", a."name", CAST(SUM(a."calls") AS BIGINT) AS "calls",
      MIN(a."day") AS "firstDay", MAX(a."day") AS "lastDay"
    FROM "Activity" a JOIN "Repo" p ON p."id" = a."repoId"
    WHERE a."day" <= ${filter.to} AND a."calls" > 0 AND p."name" IN ${listOf(db, reposOf(fleet.wirings))}
      AND (a."kind" = 'tool' OR (a."kind" IN ('folder', 'filetype') AND a."tool" IN ${listOf(db, EDIT_TOOLS)}))
    GROUP BY 1, 2, 3`)
  const guards = outdatedGuards(fleet, sightings, filter.from, db.zone)
  return blindSpots(guards, await guardFires(db, guards))
}

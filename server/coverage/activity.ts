import sql from 'sql-template-tag'
import type { Activity } from '@/domain/coverage/activity'
import { type BlindSpot, blindSpots, type Fire, type Sighting } from '@/domain/coverage/blind-spots'
import { isActiveGuard } from '@/domain/coverage/guards'
import type { Refusal } from '@/domain/coverage/side-doors'
import type { Fleet } from '@/domain/coverage/wiring'
import { distinct, reposOf } from '@/domain/distinct'
import type { Filter } from '@/domain/filter'
import { EDIT_TOOLS } from '@/domain/tools'
import { FIRE_VERDICTS } from '@/hooks-client/protocol/vocabulary'
import { allOf, listOf, lookedUpIn } from '../database/bulk'
import type { Store } from '../database/database'
import { ALL_TIME } from '../queries/count-runs'
import { placeMatching } from '../queries/place-filter'
import { seriesMatching } from '../queries/series-filter'

// The latest fires of each gate, repo, version, tool and verdict show where it looks; reading all would not be quick.
// A large fleet has so many of these series that they share a budget.
const FIRES_PER_SERIES = { most: 100, least: 10 }
const FIRES_IN_ALL = 8000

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

/** The recent fires of the fleet's guards, from any time. */
export async function guardFires(db: Store, fleet: Fleet): Promise<(Fire & Refusal & { verdict: string })[]> {
  const gateIds = distinct(fleet.wirings.filter(isActiveGuard).map(({ gate }) => gate.id))
  if (gateIds.length === 0) return []
  const series = seriesMatching(db, { ...ALL_TIME, gateIds, verdicts: FIRE_VERDICTS })
  const [{ count = 0 } = {}] = await db.rows<{ count: number }>(sql`SELECT COUNT(*) AS "count" FROM ${series} matching`)
  const each = Math.min(FIRES_PER_SERIES.most, Math.max(FIRES_PER_SERIES.least, Math.floor(FIRES_IN_ALL / count)))
  const latest = sql`(SELECT "seq" FROM "Run" WHERE "seriesId" = s."id" ORDER BY "startedAt" DESC LIMIT ${each})`
  return db.rows(sql`
    SELECT DISTINCT h."gateId", p."name" AS "repo", s."tool", s."verdict", r."subject",
      r."subject" || ' ' || SUBSTR(COALESCE(r."reason", ''), 1, 500) AS "text"
    FROM "Series" s JOIN "Handler" h ON h."id" = s."handlerId" JOIN "Repo" p ON p."id" = s."repoId"
      JOIN "Run" r ON r."seq" ${lookedUpIn(db, latest)}
    WHERE s."id" IN ${series}`)
}

export async function findBlindSpots(db: Store, fleet: Fleet, filter: Filter, fires: Fire[]): Promise<BlindSpot[]> {
  if (fires.length === 0) return []
  const sightings = await db.rows<Sighting>(sql`
    SELECT p."name" AS "repo", a."kind", a."name", CAST(SUM(a."calls") AS BIGINT) AS "calls",
      MIN(a."day") AS "firstDay", MAX(a."day") AS "lastDay"
    FROM "Activity" a JOIN "Repo" p ON p."id" = a."repoId"
    WHERE a."day" <= ${filter.to} AND a."calls" > 0 AND p."name" IN ${listOf(db, reposOf(fleet.wirings))}
      AND (a."kind" = 'tool' OR (a."kind" IN ('folder', 'filetype') AND a."tool" IN ${listOf(db, EDIT_TOOLS)}))
    GROUP BY 1, 2, 3`)
  return blindSpots(fleet, { sightings, fires, from: filter.from, zone: db.zone })
}

import sql from 'sql-template-tag'
import type { Wiring } from '@/domain/coverage/wiring'
import type { Filter } from '@/domain/filter'
import { type ExpectedDay, type Silence, silencesIn } from '@/domain/findings/sessions/silent'
import { allOf, listOf, rowByRow } from '../database/bulk'
import type { Store } from '../database/database'
import { readFleet } from '../inventory/read-fleet'
import { placeMatching } from '../queries/place-filter'

/** Where wrapped gates have stopped running, or never began, though calls that match them go on. */
export async function silentGates(db: Store, filter: Filter, now: number): Promise<Silence[]> {
  const missing = await db.rows<{ handlerId: number }>(sql`
    SELECT DISTINCT "handlerId" FROM "Expectation"
    WHERE "missed" > 0 AND ${rowByRow(sql`"day" BETWEEN ${filter.from} AND ${filter.to}`)}`)
  if (missing.length === 0) return []
  const handlerIds = missing.map(({ handlerId }) => handlerId)
  const where = allOf([
    sql`s."day" BETWEEN ${filter.from} AND ${filter.to} AND s."expected" > 0`,
    sql`s."handlerId" IN ${listOf(db, handlerIds)}`,
    placeMatching(filter),
  ])
  const days = await db.rows<ExpectedDay>(sql`
    SELECT g."id" AS "gateId", g."name" AS "gate", p."id" AS "repoId", p."name" AS "repo", s."place", s."day",
      CAST(SUM(s."expected") AS BIGINT) AS "expected", CAST(SUM(s."missed") AS BIGINT) AS "missed",
      MIN(s."firstAt") AS "firstAt", MAX(s."lastAt") AS "lastAt",
      MAX(s."heardAt") AS "heardAt"
    FROM "Expectation" s JOIN "Handler" h ON h."id" = s."handlerId" JOIN "Gate" g ON g."id" = h."gateId"
      JOIN "Repo" p ON p."id" = s."repoId"
    WHERE ${where} GROUP BY g."id", g."name", p."id", p."name", s."place", s."day" ORDER BY s."day" DESC`)
  const silences = silencesIn(days, now)
  if (silences.length === 0) return []
  const { wirings, removed } = await readFleet(db, filter)
  const isAmong = (some: Wiring[], { gateId, repo }: Silence) =>
    some.some((each) => each.gate.id === gateId && each.repo === repo)
  return silences.filter((silence) => !isAmong(removed, silence) || isAmong(wirings, silence))
}

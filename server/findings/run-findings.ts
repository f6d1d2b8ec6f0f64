import sql from 'sql-template-tag'
import { spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import { judgeGate } from '@/domain/findings/runs/judge-gate'
import { groupBy } from '@/domain/group-by'
import { currentSpells } from '@/domain/versions'
import { UNATTRIBUTED } from '@/hooks-client/protocol/vocabulary'
import type { Store } from '../database/database'
import { countRuns } from '../queries/count-runs'
import { allGates } from '../queries/gates'
import { versionSpells } from '../queries/versions'
import type { FindingSource } from './source'

interface Place {
  handlerId: number
  repo: string
  version: string
}

function keyOf({ handlerId, repo, version }: Place): string {
  return `${handlerId} ${version} ${repo}`
}

/** For each place where a handler failed within the range, how many runs it has had since. */
async function runsSinceFailure(db: Store, filter: Filter): Promise<Map<string, number>> {
  const { start, end } = spanOf(filter, db.zone)
  const rows = await db.rows<Place & { since: number }>(sql`
    SELECT f."handlerId", p."name" AS "repo", f."version", (
      SELECT COUNT(*) FROM "Run" WHERE "startedAt" > f."at" AND "startedAt" < ${end} AND "seriesId" IN (
        SELECT "id" FROM "Series"
        WHERE "grain" = 'full' AND "handlerId" = f."handlerId" AND "repoId" = f."repoId" AND "version" = f."version")
    ) AS "since"
    FROM (
      SELECT "handlerId", "repoId", "version",
        MAX((SELECT MAX("startedAt") FROM "Run" WHERE "seriesId" = s."id" AND "startedAt" < ${end})) AS "at"
      FROM "Series" s WHERE "grain" = 'full' AND ("verdict" IN ('error', 'timeout') OR "fault" = 'crash-block')
      GROUP BY 1, 2, 3
    ) f JOIN "Repo" p ON p."id" = f."repoId" WHERE f."at" >= ${start}`)
  return new Map(rows.map((row) => [keyOf(row), row.since]))
}

export const runFindings: FindingSource = async (db, filter) => {
  const by = ['handlerId', 'repo', 'version', 'verdict', 'fault', 'flaw'] as const
  const counts = groupBy(await countRuns(db, filter, by, { durations: true }), keyOf)
  const streaks = await runsSinceFailure(db, filter)
  // A past range is judged by the versions of its day.
  const { end } = spanOf(filter, db.zone)
  const spells = (await versionSpells(db)).filter((spell) => spell.firstAt < end)
  const wirings = currentSpells(spells).flatMap((spell) => {
    const key = keyOf({ ...spell, version: spell.hash })
    const own = counts.get(key)
    return own ? { ...spell, counts: own, runsSinceFailure: streaks.get(key) ?? 0 } : []
  })
  const byGate = groupBy(wirings, (wiring) => wiring.gateId)
  return (await allGates(db))
    .filter((gate) => gate.name !== UNATTRIBUTED)
    .flatMap((gate) => judgeGate(gate, byGate.get(gate.id) ?? []))
}

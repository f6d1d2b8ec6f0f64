import sql from 'sql-template-tag'
import { spanOf } from '@/domain/days'
import type { CountFilter } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import { judgeGate, RECOVERABLE_KINDS, type Wiring } from '@/domain/findings/runs/judge-gate'
import { currentSpells } from '@/domain/versions'
import { groupBy } from '@/hooks-client/protocol/group-by'
import { UNATTRIBUTED } from '@/hooks-client/protocol/vocabulary'
import { listOf } from '../database/bulk'
import type { Store } from '../database/database'
import { countRuns } from '../queries/count-runs'
import { allGates } from '../queries/gates'
import { versionSpells } from '../queries/versions'
import type { FindingSource } from './source'

/** Names one version of one handler in one repo, on a series `s` and its repo `p`; `placeOf` spells it alike. */
const PLACE = sql`s."handlerId" || ' ' || s."version" || ' ' || p."name"`

function placeOf(handlerId: number, version: string, repo: string): string {
  return `${handlerId} ${version} ${repo}`
}

/** A past range is judged by the versions of its day. */
async function currentWirings(db: Store, filter: CountFilter): Promise<Map<string, Wiring>> {
  const { start, end } = spanOf(filter, db.zone)
  const spells = await versionSpells(db, { gateId: filter.gateIds?.[0], repo: filter.repo })
  const current = currentSpells(spells.filter((spell) => spell.firstAt < end))
  const wirings = new Map<string, Wiring>(
    current.map((spell) => [
      placeOf(spell.handlerId, spell.hash, spell.repo),
      Object.assign(spell, { counts: [], runsSinceFailure: 0 }),
    ]),
  )
  const anyReplaced = spells.some(
    (spell) => spell.lastAt >= start && !wirings.has(placeOf(spell.handlerId, spell.hash, spell.repo)),
  )
  const among = anyReplaced ? sql`${PLACE} IN ${listOf(db, [...wirings.keys()])}` : undefined
  const by = ['handlerId', 'repo', 'version', 'verdict', 'fault', 'flaw'] as const
  for (const count of await countRuns(db, filter, by, { durations: true, among })) {
    // No rule judges a gate by the runs that it was not left to finish.
    if (count.verdict === 'cancelled') continue
    wirings.get(placeOf(count.handlerId, count.version, count.repo))?.counts.push(count)
  }
  return wirings
}

/** For each place where a gate has failed, how many runs it has finished since. */
function cleanStreaks(db: Store, gateId: number, end: number): Promise<{ place: string; runs: number }[]> {
  return db.rows(sql`
    SELECT ${PLACE} AS "place", (
      SELECT COUNT(*) FROM "Run" WHERE "startedAt" > s."at" AND "startedAt" < ${end} AND "seriesId" IN (
        SELECT "id" FROM "Series"
        WHERE "grain" = 'full' AND "handlerId" = s."handlerId" AND "repoId" = s."repoId" AND "version" = s."version"
          AND "verdict" <> 'cancelled')
    ) AS "runs"
    FROM (
      SELECT "handlerId", "repoId", "version",
        MAX((SELECT MAX("startedAt") FROM "Run" WHERE "seriesId" = f."id" AND "startedAt" < ${end})) AS "at"
      FROM "Series" f
      WHERE "grain" = 'full' AND "handlerId" IN (SELECT "id" FROM "Handler" WHERE "gateId" = ${gateId})
        AND ("verdict" IN ('error', 'timeout') OR "fault" = 'crash-block')
      GROUP BY 1, 2, 3
    ) s JOIN "Repo" p ON p."id" = s."repoId"`)
}

export const runFindings: FindingSource = async (db, filter, _now, gateId) => {
  const wirings = await currentWirings(db, gateId === undefined ? filter : { ...filter, gateIds: [gateId] })
  const byGate = groupBy(
    [...wirings.values()].filter(({ counts }) => counts.length > 0),
    (wiring) => wiring.gateId,
  )
  const findings: Finding[] = []
  for (const gate of await allGates(db)) {
    const own = byGate.get(gate.id)
    if (!own || gate.name === UNATTRIBUTED) continue
    let found = judgeGate(gate, own)
    // Streaks take the runs themselves to count, so they are read only where they could close a finding.
    if (found.some(({ kind }) => RECOVERABLE_KINDS.includes(kind))) {
      for (const { place, runs } of await cleanStreaks(db, gate.id, spanOf(filter, db.zone).end)) {
        const wiring = wirings.get(place)
        if (wiring) wiring.runsSinceFailure = runs
      }
      found = judgeGate(gate, own)
    }
    findings.push(...found)
  }
  return findings
}

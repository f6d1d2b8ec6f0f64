import sql, { type Sql } from 'sql-template-tag'
import type { Fire } from '@/domain/coverage/blind-spots'
import { isActiveGuard } from '@/domain/coverage/guards'
import type { Refusal } from '@/domain/coverage/side-doors'
import type { Fleet } from '@/domain/coverage/wiring'
import { distinct, reposOf } from '@/domain/distinct'
import type { Gate } from '@/domain/gate'
import { EDIT_TOOLS } from '@/domain/tools'
import { FIRE_VERDICTS, type Verdict } from '@/hooks-client/protocol/vocabulary'
import { listOf, lookedUpIn } from '../database/bulk'
import type { Store } from '../database/database'
import { ALL_TIME } from '../queries/count-runs'
import { seriesMatching } from '../queries/series-filter'

// The latest fires of each gate, repo, version, tool and verdict show where it looks; reading all would not be quick.
// A large fleet has so many of these series that they share a budget.
const FIRES_PER_SERIES = { most: 100, least: 10 }
const FIRES_IN_ALL = 8000

type Guard = { gate: Gate; repo: string }

function seriesOf(db: Store, guards: Guard[], verdicts: readonly Verdict[], among: Sql = sql`true`): Sql {
  const gateIds = distinct(guards.map(({ gate }) => gate.id))
  const where = sql`p."name" IN ${listOf(db, reposOf(guards))} AND ${among}`
  return seriesMatching(db, { ...ALL_TIME, gateIds, verdicts }, 'full', where)
}

async function latestRuns<Row>(db: Store, series: Sql, columns: Sql): Promise<Row[]> {
  const [{ count = 0 } = {}] = await db.rows<{ count: number }>(sql`SELECT COUNT(*) AS "count" FROM ${series} matching`)
  const each = Math.min(FIRES_PER_SERIES.most, Math.max(FIRES_PER_SERIES.least, Math.floor(FIRES_IN_ALL / count)))
  const latest = sql`(SELECT "seq" FROM "Run" WHERE "seriesId" = s."id" ORDER BY "startedAt" DESC LIMIT ${each})`
  return db.rows(sql`
    SELECT DISTINCT h."gateId", p."name" AS "repo", ${columns}
    FROM "Series" s JOIN "Handler" h ON h."id" = s."handlerId" JOIN "Repo" p ON p."id" = s."repoId"
      JOIN "Run" r ON r."seq" ${lookedUpIn(db, latest)}
    WHERE s."id" IN ${series}`)
}

/** The recent fires of some guards, from any time. */
export function guardFires(db: Store, guards: Guard[]): Promise<Fire[]> {
  const text = sql`r."subject" || ' ' || SUBSTR(COALESCE(r."reason", ''), 1, 500)`
  return latestRuns(db, seriesOf(db, guards, FIRE_VERDICTS), sql`s."tool", ${text} AS "text"`)
}

/** The edits that the fleet's guards have lately refused, from any time. */
export function refusedEdits(db: Store, { wirings }: Fleet): Promise<Refusal[]> {
  const isEdit = sql`s."tool" IN ${listOf(db, EDIT_TOOLS)}`
  return latestRuns(db, seriesOf(db, wirings.filter(isActiveGuard), ['block', 'ask'], isEdit), sql`r."subject"`)
}

import { clamp, uniq } from 'es-toolkit'
import { sql } from 'kysely'
import { agent } from '@/core/agents'
import { FIRE_VERDICTS, REFUSING_VERDICTS, type Verdict } from '@/core/vocabulary'
import type { Fire } from '@/domain/coverage/blind-spots'
import { isActiveGuard } from '@/domain/coverage/guards'
import type { Refusal } from '@/domain/coverage/side-doors'
import { reposOf } from '@/domain/format'
import type { Gate } from '@/domain/gates/gate'
import type { Fleet } from '@/domain/inventory/wiring'
import type { Store } from '@/server/store/database/database'
import { allOf, COUNT, type Condition, col, eb, listOf, orElse } from '@/server/store/database/expressions'
import { ALL_TIME } from '@/server/store/runs/count-runs'
import { seriesMatching } from '@/server/store/runs/series-filter'
import { latestOfEach } from '../runs/runs'

// The latest fires of each gate, repo, version, tool and verdict show where it looks; reading all would not be quick.
// A large fleet has so many of these series that they share a budget.
const FIRES_PER_SERIES = { most: 100, least: 10 }
const FIRES_IN_ALL = 8000

type Guard = { gate: Gate; repo: string }

/** The query for the distinct gates and repos of the guards' latest runs `r`, to which a caller adds columns. */
async function latestRuns(db: Store, guards: Guard[], verdicts: readonly Verdict[], among?: Condition) {
  const gateIds = uniq(guards.map(({ gate }) => gate.id))
  const where = allOf([eb('p.name', 'in', listOf(db, reposOf(guards))), among])
  const series = seriesMatching(db, { ...ALL_TIME, gateIds, verdicts }, 'full', where)
  const { count } = await db.sql.selectFrom(series.as('matching')).select(COUNT.as('count')).executeTakeFirstOrThrow()
  const each = clamp(Math.floor(FIRES_IN_ALL / count), FIRES_PER_SERIES.least, FIRES_PER_SERIES.most)
  return latestOfEach(db, series, each)
    .innerJoin('Repo as p', 'p.id', 's.repoId')
    .select(['h.gateId', 'p.name as repo'])
    .distinct()
}

/** The recent fires of some guards, from any time. */
export async function guardFires(db: Store, guards: Guard[]): Promise<Fire[]> {
  const text = sql<string>`${col('r.subject')} || ' ' || SUBSTR(${orElse(col('r.reason'), '')}, 1, 500)`
  return (await latestRuns(db, guards, FIRE_VERDICTS)).select(['s.tool', text.as('text')]).execute()
}

/** The edits that the fleet's guards have lately refused, from any time. */
export async function refusedEdits(db: Store, { wirings }: Fleet): Promise<Refusal[]> {
  const isEdit = eb('s.tool', 'in', listOf(db, agent.toolsOf('write')))
  return (await latestRuns(db, wirings.filter(isActiveGuard), REFUSING_VERDICTS, isEdit)).select('r.subject').execute()
}

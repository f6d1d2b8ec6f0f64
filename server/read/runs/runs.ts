import { type Expression, sql } from 'kysely'
import { UserError } from '@/core/user-error'
import type { RunFilter } from '@/domain/filter'
import type { RunSummary } from '@/domain/run'
import type { Store } from '@/server/store/database/database'
import {
  COUNT,
  type Condition,
  col,
  eb,
  lookedUpIn,
  orNull,
  subquery,
  unindexed,
} from '@/server/store/database/expressions'
import { countRuns } from '@/server/store/runs/count-runs'
import { joinedRuns, LABEL, NEWEST_FIRST, runsOf, runsPassing } from '@/server/store/runs/run-filter'
import { narrowsSeries, PERSONA, type seriesMatching } from '@/server/store/runs/series-filter'

/** Reads each run `r` that meets a condition as a `RunSummary`, newest first. */
export function runSummaries(db: Store, where: Condition) {
  return joinedRuns(db)
    .select(['r.id', 'g.id as gateId', 'g.name as gate', 'h.event', 's.verdict', orNull(col('s.fault')).as('fault')])
    .select(['r.reason', 'r.subject', orNull(col('s.tool')).as('tool'), 'n.key as session', 'p.name as repo'])
    .select([PERSONA.as('persona'), 's.agent', 'r.agentType', orNull(col('s.version')).as('version'), 's.source'])
    .select(['r.startedAt', 'r.durationMs', 's.enforced', LABEL.as('label')])
    .where(where)
    .orderBy(NEWEST_FIRST)
}

/** Parallel hooks start in the same millisecond, so the time alone cannot mark a place in the list. */
export interface RunCursor {
  startedAt: number
  seq: number
}

export function parseCursor(cursor: string | undefined): RunCursor | undefined {
  if (cursor === undefined) return undefined
  const [, startedAt, seq] = /^(\d{1,15})-(\d{1,10})$/.exec(cursor) ?? []
  if (!seq) throw new UserError('cursor: expected the `next` of an earlier page')
  return { startedAt: Number(startedAt), seq: Math.min(Number(seq), 2 ** 31 - 1) }
}

export interface RunPage {
  runs: RunSummary[]
  /** The cursor of the following page, or null on the last. */
  next: string | null
}

/** The runs `r` that a filter picks, past a place in the list. */
export function runsPast(db: Store, filter: RunFilter, place: RunCursor | undefined) {
  if (!place) return runsOf(db, filter)
  const { startedAt, seq } = place
  return runsOf(db, filter, startedAt + 1).where(eb('r.startedAt', '<', startedAt).or('r.seq', '<', seq))
}

/** A filter that matches a page within this many runs is a common one. */
const LATEST_RUNS = 10_000

/** The runs that a query picks, each with its place in the list. */
export function listedRuns(db: Store, seqs: Expression<{ seq: number }>): Promise<(RunSummary & RunCursor)[]> {
  return runSummaries(db, sql`${col('r.seq')} IN ${seqs}`)
    .select('r.seq')
    .execute()
}

async function newestMatching(db: Store, filter: RunFilter, count: number, past?: RunCursor) {
  const matching = runsPast(db, filter, past).select('r.seq').limit(count)
  if (db.dialect === 'sqlite' || !narrowsSeries(db, filter)) return listedRuns(db, matching.orderBy(NEWEST_FIRST))

  // SQLite stops reading each series once it is past the page; PostgreSQL reads all of each, or else all runs by time.
  // So it is tried on the latest runs, and then, by an order that no index gives, made to go by series.
  const { from, to, session } = filter
  const latest = runsPast(db, { from, to, session, enforced: 'any' }, past)
    .selectAll()
    .orderBy(NEWEST_FIRST)
    // The other way would look for the text in every run.
    .limit(filter.search === undefined ? LATEST_RUNS : 10 * LATEST_RUNS)
  const passing = subquery(latest.as('r')).select('r.seq').where(runsPassing(db, filter))
  const common = await listedRuns(db, passing.orderBy(NEWEST_FIRST).limit(count))
  if (common.length === count) return common
  return listedRuns(db, matching.orderBy(unindexed(col('r.startedAt')), 'desc').orderBy('r.seq', 'desc'))
}

/** Newest first. */
export async function listRuns(
  db: Store,
  filter: RunFilter,
  { limit, cursor }: { limit: number; cursor?: string },
): Promise<RunPage> {
  return runPageOf(await newestMatching(db, filter, limit + 1, parseCursor(cursor)), limit)
}

/** `rows` hold one more than the page, if there is a following one. */
export function runPageOf(rows: (RunSummary & RunCursor)[], limit: number): RunPage {
  const last = rows.length > limit ? rows[limit - 1] : undefined
  return {
    runs: rows.slice(0, limit).map(({ seq: _, ...run }) => run),
    next: last ? `${last.startedAt}-${last.seq}` : null,
  }
}

/** The latest `most` runs `r` of each of some series `s`, with its handler `h`. */
export function latestOfEach(db: Store, series: ReturnType<typeof seriesMatching>, most: number, before?: number) {
  const own = subquery('Run').select('seq').where('seriesId', '=', col('s.id')).orderBy('startedAt', 'desc').limit(most)
  const latest = before === undefined ? own : own.where('startedAt', '<', before)
  return db.sql
    .selectFrom('Series as s')
    .innerJoin('Handler as h', 'h.id', 's.handlerId')
    .innerJoin('Run as r', (join) => join.on(lookedUpIn(db, col('r.seq'), latest)))
    .where('s.id', 'in', series)
}

/** How many runs a list holds, and how many more are only estimated and so are not in it. */
export async function countListed(db: Store, filter: RunFilter): Promise<{ listed: number; estimated: number }> {
  const { session, reason, search, label, tools, shape, note, noted } = filter
  if ((session ?? reason ?? search ?? label ?? tools ?? shape ?? note ?? noted) === undefined) {
    const [total = { runs: 0, estimated: 0 }] = await countRuns(db, filter, [])
    return { listed: total.runs - total.estimated, estimated: total.estimated }
  }
  const { runs } = await runsOf(db, filter).select(COUNT.as('runs')).executeTakeFirstOrThrow()
  return { listed: runs, estimated: 0 }
}

export interface ReasonCount {
  reason: string | null
  runs: number
}

/** The commonest reasons among the runs that match. */
export function topReasons(db: Store, filter: RunFilter, limit: number): Promise<ReasonCount[]> {
  return runsOf(db, filter)
    .select(['r.reason', COUNT.as('runs')])
    .groupBy('r.reason')
    .orderBy('runs', 'desc')
    .orderBy('r.reason')
    .limit(limit)
    .execute()
}

import { sumBy } from 'es-toolkit'
import { agent } from '@/core/agents'
import { groupBy } from '@/core/group-by'
import { UserError } from '@/core/user-error'
import { isFailure, isFire, STOPPING_VERDICTS, type Verdict } from '@/core/vocabulary'
import { spanOf } from '@/domain/days'
import type { Filter } from '@/domain/filter'
import type { ImportMark, Session, SessionSummary } from '@/domain/sessions/session'
import type { Store } from '@/server/store/database/database'
import {
  allOf,
  COUNT,
  type Condition,
  coalesce,
  col,
  during,
  eb,
  first,
  listOf,
  lookedUpIn,
  plus,
  subquery,
  total,
} from '@/server/store/database/expressions'
import type { Row } from '@/server/store/database/tables'
import { runsOf, sessionRuns } from '@/server/store/runs/run-filter'
import { IS_ENFORCED, personaOf, placeMatching } from '@/server/store/runs/series-filter'
import { importProgress } from '@/server/store/sessions/import-progress'

export const PAGE_SESSIONS = 30

const BLOCK_SERIES = subquery('Series')
  .select('id')
  .where('grain', '=', 'full')
  .where(col('Series.enforced'))
  .where('verdict', 'in', STOPPING_VERDICTS)

/** Reads each session `n` that meets a condition as a `Session`, the latest first. */
export function sessionsWhere(db: Store, condition: Condition) {
  return db.sql
    .selectFrom('Session as n')
    .innerJoin('Repo as p', 'p.id', 'n.repoId')
    .select(['n.id', 'n.key', 'p.name as repo', 'p.key as root', personaOf(col('n.persona')).as('persona')])
    .select(['n.agent', 'n.model', 'n.startedAt', 'n.endedAt'])
    .where(condition)
    .orderBy('n.endedAt', 'desc')
    .orderBy('n.id', 'desc')
}

export async function findSession(db: Store, key: string): Promise<Session | undefined> {
  return key.includes('\0') ? undefined : sessionsWhere(db, eb('n.key', '=', key)).executeTakeFirst()
}

/** A session belongs to the repo that it began in, and to each other in which a gate ran for it. */
function isInPlace(db: Store, filter: Filter): Condition {
  const began = placeMatching(filter, col('n.persona'), col('n.agent'))
  if (filter.repo === undefined) return began
  return eb.or([began, eb('n.id', 'in', runsOf(db, { ...filter, enforced: 'any' }).select('r.sessionId'))])
}

/** The sessions that were active in a range and, if asked, blocked in it. */
export function sessionsIn(db: Store, filter: Filter, blocked = false) {
  const span = spanOf(filter, db.zone)
  const blocks = subquery('Run')
    .select('sessionId')
    .where(during(col('Run.startedAt'), span))
    .where(lookedUpIn(db, col('Run.seriesId'), BLOCK_SERIES))
  return sessionsWhere(
    db,
    allOf([
      eb('n.endedAt', '>=', span.start).and('n.startedAt', '<', span.end),
      isInPlace(db, filter),
      blocked && eb('n.id', 'in', blocks),
    ]),
  )
}

/** The entries of a session `n`'s main agent, in order. */
export const MAIN_ENTRIES = subquery('Entry')
  .where('sessionId', '=', col('n.id'))
  .where('agentId', 'is', null)
  .orderBy('until')

/** The sum of some kinds of token in a session `n`. Null without a transcript. */
export function tokensOf(...kinds: (keyof Row<'Usage'> & `${string}Tokens`)[]) {
  const tokens = total(plus(...kinds.map((kind) => col(`Usage.${kind}`))))
  return subquery('Usage').select(tokens.as('tokens')).where('sessionId', '=', col('n.id'))
}

/** A page is marked by its last session and not by a count, which every new or resumed session would shift. */
function olderThan(cursor: string): Condition {
  const [, at, id] = /^(\d{1,15}(?:\.\d+)?)-(\d{1,9})$/.exec(cursor) ?? []
  if (!id) throw new UserError('That is no page of this list. Start again from the newest.')
  return eb('n.endedAt', '<=', Number(at)).and(eb('n.endedAt', '<', Number(at)).or('n.id', '<', Number(id)))
}

/** A page of the sessions that were active in a range, the latest first. `next` is the following page's cursor. */
export async function listSessions(
  db: Store,
  filter: Filter,
  { cursor, blocked = false }: { cursor?: string; blocked?: boolean } = {},
): Promise<{ sessions: SessionSummary[]; next: string | null }> {
  const found = await sessionsIn(db, filter, blocked)
    .where(allOf([!!cursor && olderThan(cursor)]))
    .limit(PAGE_SESSIONS + 1)
    .execute()
  const last = found.length > PAGE_SESSIONS ? found[PAGE_SESSIONS - 1] : undefined
  return {
    sessions: await summarise(db, found.slice(0, PAGE_SESSIONS)),
    next: last ? `${last.endedAt}-${last.id}` : null,
  }
}

export async function summarise(db: Store, sessions: Session[]): Promise<SessionSummary[]> {
  const ids = listOf(
    db,
    sessions.map(({ id }) => id),
  )
  const counts = await db.sql
    .selectFrom('Run as r')
    .innerJoin('Series as s', 's.id', 'r.seriesId')
    .select(['r.sessionId', 's.verdict', COUNT.as('runs'), total(col('r.injectedChars')).as('injectedChars')])
    .where('r.sessionId', 'in', ids)
    .where(IS_ENFORCED)
    .groupBy(['r.sessionId', 's.verdict'])
    .execute()
  const prompts = MAIN_ENTRIES.select('text').where('kind', '=', 'prompt').where('text', '<>', '')
  const promptRuns = sessionRuns(db)
    .select('r.subject')
    .where('r.sessionId', '=', col('n.id'))
    .where('h.event', 'in', agent.eventsOf('prompt'))
    .orderBy('r.startedAt')
  const extras = await db.sql
    .selectFrom('Session as n')
    .select(['n.id', coalesce(first(prompts), first(promptRuns)).as('title')])
    .select(tokensOf('inputTokens', 'cacheReadTokens', 'cacheWriteTokens', 'outputTokens').as('tokens'))
    .where('n.id', 'in', ids)
    .execute()
  const bySession = groupBy(counts, ({ sessionId }) => sessionId)
  return sessions.map((session) => {
    const rows = bySession.get(session.id) ?? []
    const runsWith = (test: (verdict: Verdict) => boolean) =>
      sumBy(rows, ({ verdict, runs }) => (test(verdict) ? runs : 0))
    const { title = null, tokens = null } = extras.find(({ id }) => id === session.id) ?? {}
    return {
      ...session,
      title,
      tokens,
      runs: runsWith(() => true),
      fires: runsWith(isFire),
      blocks: runsWith((verdict) => STOPPING_VERDICTS.includes(verdict)),
      failures: runsWith(isFailure),
      injectedChars: sumBy(rows, ({ injectedChars }) => injectedChars),
    }
  })
}

/** A live session's lines arrive within seconds. */
const PAST_MS = 10 * 60_000

/** Null unless the entry that was stored last came from the past. */
export async function importMark(db: Store, now: number): Promise<ImportMark | null> {
  const last = await db.prisma.entry.findFirst({ select: { seq: true, at: true }, orderBy: { seq: 'desc' } })
  if (!last || last.at >= now - PAST_MS) return null
  return { seq: last.seq, sessions: await db.prisma.session.count(), share: await importProgress(db) }
}

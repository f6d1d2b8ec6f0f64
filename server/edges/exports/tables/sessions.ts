import { chunk } from 'es-toolkit'
import { fields, isoTime } from '@/domain/exports/columns'
import { parseFilter, parseParams } from '@/domain/filter'
import { type SessionSummary, sessionListViewSchema } from '@/domain/sessions/session'
import { type GateTotals, totalsOf } from '@/domain/sessions/totals'
import { findSession, PAGE_SESSIONS, sessionsIn, sessionsWhere, summarise } from '@/server/read/sessions/sessions'
import { eb, listOf } from '@/server/store/database/expressions'
import { found } from '@/server/store/http-error'
import { loadSteps } from '@/server/store/sessions/load-steps'
import { pagedTable, wholeTable } from '../export-table'

export const sessionsTable = pagedTable<SessionSummary>(
  {
    session: (session) => session.key,
    startedAt: (session) => isoTime(session.startedAt),
    endedAt: (session) => isoTime(session.endedAt),
    ...fields<SessionSummary>('repo', 'persona', 'model', 'title'),
    ...fields<SessionSummary>('runs', 'fires', 'blocks', 'failures', 'injectedChars', 'tokens', 'agent'),
  },
  async function* ({ db, query, today }) {
    const filter = parseFilter(query, today)
    const blocked = parseParams(sessionListViewSchema, query).show === 'blocked'
    // A live session moves up the list, so the order is fixed first.
    const order = await sessionsIn(db, filter, blocked).clearSelect().select('n.id').execute()
    for (const page of chunk(order, PAGE_SESSIONS)) {
      const ids = page.map(({ id }) => id)
      yield await summarise(db, await sessionsWhere(db, eb('n.id', 'in', listOf(db, ids))).execute())
    }
  },
)

export const sessionGatesTable = wholeTable(
  fields<GateTotals>('gate', 'event', 'runs', 'fires', 'totalMs', 'injectedChars'),
  async ({ db, query }) => {
    const session = found(await findSession(db, query.session ?? ''), 'session')
    return totalsOf(await loadSteps(db, session.id)).gates
  },
)

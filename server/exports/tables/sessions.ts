import { fields, isoTime } from '@/domain/exports/columns'
import { parseFilter, parseParams } from '@/domain/filter'
import { type SessionSummary, sessionListViewSchema } from '@/domain/sessions/session'
import { listSessions } from '../../sessions/sessions'
import { pagedTable } from '../export-table'

export const sessionsTable = pagedTable<SessionSummary>(
  {
    session: (session) => session.key,
    startedAt: (session) => isoTime(session.startedAt),
    endedAt: (session) => isoTime(session.endedAt),
    ...fields<SessionSummary>(
      'repo',
      'persona',
      'model',
      'title',
      'runs',
      'fires',
      'blocks',
      'failures',
      'injectedChars',
      'tokens',
    ),
  },
  async function* ({ db, query, today }) {
    const filter = parseFilter(query, today)
    const blocked = parseParams(sessionListViewSchema, query).show === 'blocked'
    for (let page = 1; ; page++) {
      const { sessions, hasMore } = await listSessions(db, filter, { page, blocked })
      yield sessions
      if (!hasMore) return
    }
  },
)

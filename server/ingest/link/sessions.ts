import { sql } from 'kysely'
import { DEFAULT_AGENT } from '@/core/vocabulary'
import type { Store } from '@/server/store/database/database'
import { coalesce, col, orNull } from '@/server/store/database/expressions'
import { greatest, insertRows, least, sent } from '@/server/store/database/insert'

/** Something that happened in a session. */
export type SessionSighting = {
  key: string
  repoId: number
  agent: string
  /** As declared; empty where none was. */
  persona: string
  model: string | null
  startedAt: number
  endedAt: number
}

export interface ResolvedSession {
  id: number
  persona: string
}

/** Creates sessions or widens them. The first repo, persona and model that a session shows are the ones it keeps. */
export async function resolveSessions(
  tx: Store,
  sightings: Iterable<SessionSighting>,
): Promise<Map<string, ResolvedSession>> {
  const sessions = new Map<string, SessionSighting>()
  const now = Date.now()
  for (const seen of sightings) {
    // A clock that runs ahead must not stretch a session into the future.
    const startedAt = Math.min(seen.startedAt, now)
    const endedAt = Math.min(seen.endedAt, now)
    const session = sessions.get(seen.key) ?? { ...seen, startedAt, endedAt }
    session.persona ||= seen.persona
    session.model ??= seen.model
    session.startedAt = Math.min(session.startedAt, startedAt)
    session.endedAt = Math.max(session.endedAt, endedAt)
    sessions.set(seen.key, session)
  }
  const merged = {
    // A session from before runs had an agent has the default one.
    agent: sql<string>`COALESCE(NULLIF(${col('Session.agent')}, ${sql.lit(DEFAULT_AGENT)}), ${sent('Session', 'agent')})`,
    persona: sql<string>`COALESCE(${orNull(col('Session.persona'))}, ${sent('Session', 'persona')})`,
    model: coalesce(col('Session.model'), sent('Session', 'model')),
    ...least('Session', 'startedAt'),
    ...greatest('Session', 'endedAt'),
  }
  const rows = await insertRows(tx, 'Session', [...sessions.values()], (insert) =>
    insert.onConflict((row) => row.column('key').doUpdateSet(merged)).returning(['id', 'key', 'persona']),
  )
  return new Map(rows.map((session) => [session.key, session]))
}

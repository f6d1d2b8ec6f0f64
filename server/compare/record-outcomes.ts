import sql from 'sql-template-tag'
import type { OutcomeReply, SentOutcome } from '@/domain/compare/outcome'
import { maskText } from '@/hooks-client/protocol/mask'
import { insertRows, listOf } from '../database/bulk'
import type { Database } from '../database/database'
import { admitOutcomes } from '../forget/admit'

/** The latest result of a session's check replaces any before it. */
export async function recordOutcomes(db: Database, sent: readonly SentOutcome[], now: number): Promise<OutcomeReply> {
  const rows = (await admitOutcomes(db, sent, now)).map(({ session, check = '', result }) => ({
    sessionKey: session,
    check: maskText(check),
    passed: result === 'pass',
    gradedAt: now,
  }))
  const latest = [...new Map(rows.map((row) => [`${row.sessionKey}\0${row.check}`, row])).values()]
  const tail = sql`ON CONFLICT ("sessionKey", "check") DO UPDATE SET "passed" = excluded."passed", "gradedAt" = excluded."gradedAt"`
  await db.write((tx) => insertRows(tx, 'Outcome', latest, { tail }))
  const unknown = new Set(sent.map(({ session }) => session))
  for (const { key } of await db.rows<{ key: string }>(
    sql`SELECT "key" FROM "Session" WHERE "key" IN ${listOf(db, [...unknown])}`,
  ))
    unknown.delete(key)
  return { recorded: latest.length, unknownSessions: [...unknown] }
}

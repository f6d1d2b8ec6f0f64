import { maskText } from '@/core/masking/mask'
import type { OutcomeReply, SentOutcome } from '@/domain/compare/outcome'
import type { Database } from '@/server/store/database/database'
import { lookUp } from '@/server/store/database/expressions'
import { replacing, upsertRows } from '@/server/store/database/insert'
import { admitOutcomes } from './forget/admit'

/** The latest result of a session's check replaces any before it. */
export async function recordOutcomes(db: Database, sent: readonly SentOutcome[], now: number): Promise<OutcomeReply> {
  const rows = (await admitOutcomes(db, sent, now)).map(({ session, check = '', result }) => ({
    sessionKey: session,
    check: maskText(check),
    passed: result === 'pass',
    gradedAt: now,
  }))
  const latest = [...new Map(rows.map((row) => [`${row.sessionKey}\0${row.check}`, row])).values()]
  const replaced = replacing('Outcome', 'passed', 'gradedAt')
  await db.write((tx) => upsertRows(tx, 'Outcome', latest, ['sessionKey', 'check'], replaced))
  const unknown = new Set(sent.map(({ session }) => session))
  const known = await lookUp(db, 'Session', 'key', unknown)
  for (const { key } of known) unknown.delete(key)
  return { recorded: latest.length, unknownSessions: [...unknown] }
}

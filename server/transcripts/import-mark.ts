import sql from 'sql-template-tag'
import type { ImportMark } from '@/domain/import-mark'
import type { Store } from '../database/database'

/** A live session's lines arrive within seconds. */
const PAST_MS = 10 * 60_000

/** Null unless the entry that was stored last came from the past. */
export async function importMark(db: Store, now: number): Promise<ImportMark | null> {
  const [last] = await db.rows<{ seq: number; at: number }>(
    sql`SELECT "seq", "at" FROM "Entry" ORDER BY "seq" DESC LIMIT 1`,
  )
  return last && last.at < now - PAST_MS ? { seq: last.seq, sessions: await db.prisma.session.count() } : null
}

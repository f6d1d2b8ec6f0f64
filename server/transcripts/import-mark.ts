import type { ImportMark } from '@/domain/import-mark'
import type { Store } from '../database/database'

/** A live session's lines arrive within seconds. */
const PAST_MS = 10 * 60_000

/** Null unless the entry that was stored last came from the past. */
export async function importMark(db: Store, now: number): Promise<ImportMark | null> {
  const last = await db.prisma.entry.findFirst({ select: { seq: true, at: true }, orderBy: { seq: 'desc' } })
  return last && last.at < now - PAST_MS ? { seq: last.seq, sessions: await db.prisma.session.count() } : null
}

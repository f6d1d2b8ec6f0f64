import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import AsyncSqlite from 'libsql/promise'
import { UserError } from '@/core/user-error'
import type { Database, Store } from './database'
import { readSetting, writeSetting } from './settings'

const PATIENCE_MS = 60_000
const RETRY_MS = 50
const MARK = 'unscrubbed'

/** The file of a SQLite database; null on PostgreSQL. */
export async function databaseFile(db: Store): Promise<string | null> {
  if (db.dialect !== 'sqlite') return null
  const [main] = await db.rows<{ file: string }>(sql`SELECT file FROM pragma_database_list WHERE name = 'main'`)
  return main?.file ?? null
}

/** The log holds earlier copies of pages. It can be emptied only while nobody reads them. */
async function emptyLog(sqlite: AsyncSqlite): Promise<void> {
  // Copying is the long part, and this does it off the thread. What follows must not wait there for a lock.
  await sqlite.exec('PRAGMA wal_checkpoint(PASSIVE); PRAGMA busy_timeout = 0')
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(RETRY_MS)) {
    const [{ busy }] = await (await sqlite.prepare('PRAGMA wal_checkpoint(TRUNCATE)')).all()
    if (!busy) return
  }
  throw new UserError('The database’s log still holds old text, because another program is reading it. Try again.')
}

/**
 * Leaves no byte of deleted or changed rows in SQLite's file or log, by writing the file afresh: a row leaves
 * copies behind whenever it moves, long before it is deleted. Writes wait meanwhile. PostgreSQL is left to its own vacuum.
 */
export async function scrubDatabase(db: Store): Promise<void> {
  const file = await databaseFile(db)
  if (!file) return
  const sqlite = new AsyncSqlite(file, { timeout: PATIENCE_MS })
  try {
    // A deleted row's trigrams stay in the text index until that is merged.
    await sqlite.exec(`INSERT INTO "_text_index" ("_text_index") VALUES ('optimize')`)
    // Otherwise the new copy is built in memory.
    await sqlite.exec('PRAGMA temp_store = FILE; VACUUM')
    await emptyLog(sqlite)
  } finally {
    sqlite.close()
  }
}

/** A write whose old bytes `scrubErased` is to remove, even if the server stops in between. */
export function erase<Result>(db: Database, work: (tx: Store) => Promise<Result>): Promise<Result> {
  return db.write(async (tx) => {
    await writeSetting(tx, MARK, randomUUID())
    return work(tx)
  })
}

export async function scrubErased(db: Database): Promise<void> {
  const value = await readSetting(db, MARK)
  if (value === null) return
  await scrubDatabase(db)
  await db.write((tx) => tx.prisma.setting.deleteMany({ where: { key: MARK, value } }))
}

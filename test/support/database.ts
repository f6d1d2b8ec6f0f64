import { join } from 'node:path'
import { afterAll, onTestFinished, TestRunner } from 'vitest'
import { openDatabase } from '@/server/actions/open-database'
import type { Database } from '@/server/store/database/database'
import { createPostgresDatabase, POSTGRES } from './postgres'
import { scratchDir } from './scratch'

const opened = new Map<Database, string>()
afterAll(() => Promise.all([...opened.keys()].map(close)))

async function close(db: Database) {
  if (opened.delete(db)) await db.close()
}

/** A new database: on PostgreSQL under `npm run test:postgres`, else on SQLite. */
export async function scratchDatabaseUrl() {
  return POSTGRES ? createPostgresDatabase() : join(scratchDir('db'), 'gatewatch.db')
}

/**
 * A real, migrated database, in this process. One that a test opens ends with that test: each holds a pool of
 * connections, and a file of quick tests would otherwise use up all that PostgreSQL allows.
 */
export async function testDatabase({ zone = 'UTC', url = '' } = {}) {
  const place = url || (await scratchDatabaseUrl())
  const db = await openDatabase(place, zone)
  opened.set(db, place)
  if (TestRunner.getCurrentTest()) onTestFinished(() => close(db))
  return db
}

export const urlOf = (db: Database) => opened.get(db) as string

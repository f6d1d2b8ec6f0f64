import { join } from 'node:path'
import { afterAll } from 'vitest'
import type { Database } from '@/server/database/database'
import { openDatabase } from '@/server/database/open'
import { createPostgresDatabase, POSTGRES } from './postgres'
import { scratchDir } from './scratch'

const opened: Database[] = []
afterAll(() => Promise.all(opened.map((db) => db.close())))

/** A new database: on PostgreSQL under `npm run test:postgres`, else on SQLite. */
export async function scratchDatabaseUrl() {
  return POSTGRES ? createPostgresDatabase() : join(scratchDir('db'), 'gatewatch.db')
}

/** A real, migrated database, in this process. */
export async function testDatabase({ zone = 'UTC', url = '' } = {}) {
  const db = await openDatabase(url || (await scratchDatabaseUrl()), zone)
  opened.push(db)
  return db
}

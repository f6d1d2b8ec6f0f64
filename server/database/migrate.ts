import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { UserError } from '@/hooks-client/protocol/user-error'
import type { Dialect } from './database'
import type { Location } from './location'

/** Any number will do, as long as every Gatewatch server takes the same lock. */
export const WRITER_LOCK = 4777

// Both this source file and the bundles that hold it sit two folders below the package's root.
const MIGRATIONS_DIR = join(import.meta.dirname, '..', '..', 'prisma', 'migrations')

interface Connection {
  begin: string
  run(script: string): Promise<unknown>
  applied(): Promise<{ name: string }[]>
  close(): Promise<unknown>
}

const LIST_APPLIED = 'SELECT "name" FROM "_migrations"'

async function connect(location: Location): Promise<Connection> {
  if (location.dialect === 'sqlite') {
    const sqlite = (await import('./sqlite-adapter')).openSqlite(location.path)
    return {
      // Inside a transaction the pragma does nothing, and rebuilding a table could cascade deletes.
      begin: 'PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE',
      run: async (script) => sqlite.exec(script),
      applied: async () => sqlite.prepare(LIST_APPLIED).all() as { name: string }[],
      close: async () => sqlite.close(),
    }
  }
  const client = new (await import('pg')).default.Client(location.url)
  await client.connect()
  return {
    begin: `BEGIN; SELECT pg_advisory_xact_lock(${WRITER_LOCK})`,
    run: (script) => client.query(script),
    applied: async () => (await client.query(LIST_APPLIED)).rows,
    close: () => client.end(),
  }
}

function migrationNames(dialect: Dialect): string[] {
  return readdirSync(join(MIGRATIONS_DIR, dialect)).sort()
}

/** Applies the pending migrations, all or none. A database from a newer release is refused untouched. */
export async function migrate(location: Location): Promise<void> {
  const known = migrationNames(location.dialect)
  const connection = await connect(location)
  try {
    await connection.run(`${connection.begin}; CREATE TABLE IF NOT EXISTS "_migrations" ("name" TEXT PRIMARY KEY)`)
    const applied = (await connection.applied()).map((row) => row.name)
    const unknown = applied.find((name) => !known.includes(name))
    if (unknown) throw new UserError(`The database is from a newer Gatewatch (it has ${unknown}). Upgrade Gatewatch.`)
    for (const name of known.filter((name) => !applied.includes(name))) {
      await connection.run(readFileSync(join(MIGRATIONS_DIR, location.dialect, name), 'utf8'))
      await connection.run(`INSERT INTO "_migrations" VALUES ('${name}')`)
    }
    await connection.run('COMMIT')
  } catch (error) {
    await connection.run('ROLLBACK').catch(() => {})
    throw error
  } finally {
    await connection.close()
  }
}

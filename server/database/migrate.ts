import { sql } from 'kysely'
import { UserError } from '@/hooks-client/protocol/user-error'
import { automaticBackupPath, backUp } from '../backup/back-up'
import { type Connection, withConnection } from './connection'
import { describeLocation, type Location } from './location'
import { appliedMigrations, applyMigrations, knownMigrations, MIGRATIONS_DIR } from './migrations'

/** Any number will do, as long as every Gatewatch server takes the same lock. */
export const WRITER_LOCK = 4777

const BEGIN = {
  // Inside a transaction the pragma does nothing, and rebuilding a table could cascade deletes.
  sqlite: 'PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE',
  postgresql: `BEGIN; SELECT pg_advisory_xact_lock(${WRITER_LOCK})`,
}

/** Runs `work` as the database's only writer, all or nothing. */
export function exclusively<Result>(
  location: Location,
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  return withConnection(location, async (connection) => {
    await connection.run(BEGIN[connection.dialect])
    try {
      const result = await work(connection)
      await connection.run('COMMIT')
      return result
    } catch (error) {
      await connection.run('ROLLBACK').catch(() => {})
      throw error
    }
  })
}

async function refuseIfForeign(connection: Connection, location: Location): Promise<void> {
  if (connection.dialect !== 'sqlite' || (await connection.rows(sql`SELECT 1 FROM sqlite_schema`)).length === 0) return
  throw new UserError(`${describeLocation(location)} is another program’s database.`)
}

/**
 * Applies the pending migrations, all or none, after a backup whose path it gives. A database from a newer release is
 * refused untouched.
 */
export function migrate(location: Location, { dir = MIGRATIONS_DIR, backup = true } = {}): Promise<string | null> {
  return exclusively(location, async (connection) => {
    const applied = await appliedMigrations(connection, dir)
    if (!applied) await refuseIfForeign(connection, location)
    const pending = knownMigrations(dir).filter((name) => !applied?.includes(name))
    if (pending.length === 0) return null
    const saved = applied && backup ? automaticBackupPath(location, 'before-upgrade') : null
    if (saved) await backUp(location, saved, dir)
    await applyMigrations(connection, pending, dir)
    return saved
  })
}

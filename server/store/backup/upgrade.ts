import { sql } from 'kysely'
import { UserError } from '@/core/user-error'
import { type Connection, exclusively } from '../database/connection'
import { describeLocation, type Location } from '../database/location'
import { appliedMigrations, applyMigrations, knownMigrations, MIGRATIONS_DIR } from '../database/migrations'
import { automaticBackupPath, backUp } from './back-up'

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

import { existsSync, mkdirSync, realpathSync, renameSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { sql } from 'kysely'
import { UserError } from '@/core/user-error'
import { claimDatabase } from '../database/claim'
import { type Connection, exclusively, withConnection } from '../database/connection'
import type { Location } from '../database/location'
import { appliedMigrations } from '../database/migrations'
import { automaticBackupPath, backUp, publish, snapshot, withDraft } from './back-up'
import { copyTables, tablesOf } from './copy-tables'
import { migrate } from './upgrade'

/** Copies a backup into `draft`, checks it, and brings it up to this release. The backup itself is only read. */
async function unpack(backup: string, draft: string): Promise<void> {
  const copy: Location = { dialect: 'sqlite', path: draft }
  try {
    await snapshot({ dialect: 'sqlite', path: backup }, draft)
    const [check] = await withConnection(copy, (db) => db.rows<{ quick_check: string }>(sql`PRAGMA quick_check(1)`))
    if (check?.quick_check !== 'ok') throw new Error(check?.quick_check)
  } catch (error) {
    throw error instanceof UserError
      ? error
      : new UserError(`${backup} cannot be restored: ${(error as Error).message}.`)
  }
  await migrate(copy, { backup: false })
}

/** The old files are moved, not read: they may be damaged, which is often the reason for a restore. */
function replaceFile(path: string, draft: string, aside: string): string | null {
  const existed = existsSync(path)
  if (existed) {
    mkdirSync(dirname(aside), { recursive: true, mode: 0o700 })
    renameSync(path, aside)
    if (existsSync(`${path}-wal`)) renameSync(`${path}-wal`, `${aside}-wal`)
  }
  // SQLite would replay another database's log into this one.
  for (const suffix of ['-wal', '-shm', '-journal']) rmSync(path + suffix, { force: true })
  publish(draft, path)
  return existed ? aside : null
}

/** Makes PostgreSQL's tables hold what those of a SQLite database hold. */
export async function replaceRows(sqlite: Connection, postgres: Connection): Promise<void> {
  const tables = await tablesOf(sqlite)
  const names = tables.map(({ name }) => `"${name}"`).join(', ')
  await postgres.run(`TRUNCATE ${names}`)
  await copyTables(tables, sqlite, postgres)
  for (const { name, counter } of tables.filter((table) => table.counter)) {
    await postgres.rows(sql`
      SELECT setval(pg_get_serial_sequence(${`"${name}"`}, ${counter}), GREATEST(MAX(${sql.id(counter as string)}), 1))
      FROM ${sql.id(name)}`)
  }
  await postgres.run(`ANALYZE ${names}`)
}

async function replaceTables(location: Location, draft: string, aside: string): Promise<string | null> {
  const existed = (await withConnection(location, appliedMigrations)) !== null
  if (existed) await backUp(location, aside)
  await migrate(location, { backup: false })
  await withConnection({ dialect: 'sqlite', path: draft }, (source) =>
    exclusively(location, (target) => replaceRows(source, target)),
  )
  return existed ? aside : null
}

/** Replaces the database with a backup, or with any Gatewatch SQLite file. Gives the place where the old data was put. */
export async function restore(backup: string, target: Location): Promise<string | null> {
  const isFile = target.dialect === 'sqlite' && existsSync(target.path)
  // A link to a database on another disk stays a link.
  const location = isFile ? { ...target, path: realpathSync(target.path) } : target
  const claim = await claimDatabase(location, 'restore')
  try {
    const aside = automaticBackupPath(location, 'before-restore')
    return await withDraft(dirname(dirname(aside)), async (draft) => {
      await unpack(backup, draft)
      return location.dialect === 'sqlite'
        ? replaceFile(location.path, draft, aside)
        : replaceTables(location, draft, aside)
    })
  } finally {
    await claim.release()
  }
}

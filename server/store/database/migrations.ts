import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { UserError } from '@/core/user-error'
import type { Connection } from './connection'

// The bundles sit two folders below the root, and this source file three.
const ROOT = import.meta.filename.endsWith('.ts') ? '../../..' : '../..'
export const MIGRATIONS_DIR = join(import.meta.dirname, ROOT, 'prisma', 'migrations')

export function knownMigrations(dir = MIGRATIONS_DIR): string[] {
  return readdirSync(join(dir, 'sqlite')).sort()
}

/** Null where Gatewatch has never been. Throws on a database from a newer release. */
export async function appliedMigrations(connection: Connection, dir = MIGRATIONS_DIR): Promise<string[] | null> {
  const [ledger] = await connection.rows(
    connection.dialect === 'sqlite'
      ? sql`SELECT 1 FROM sqlite_schema WHERE name = '_migrations'`
      : sql`SELECT 1 WHERE to_regclass('_migrations') IS NOT NULL`,
  )
  if (!ledger) return null
  const applied = (await connection.rows<{ name: string }>(sql`SELECT "name" FROM "_migrations"`)).map(
    (row) => row.name,
  )
  const known = knownMigrations(dir)
  const unknown = applied.find((name) => !known.includes(name))
  if (unknown) throw new UserError(`The database is from a newer Gatewatch (it has ${unknown}). Upgrade Gatewatch.`)
  return applied.sort()
}

export async function applyMigrations(connection: Connection, names: string[], dir = MIGRATIONS_DIR): Promise<void> {
  await connection.run('CREATE TABLE IF NOT EXISTS "_migrations" ("name" TEXT PRIMARY KEY)')
  for (const name of names) {
    await connection.run(readFileSync(join(dir, connection.dialect, name), 'utf8'))
    await connection.rows(sql`INSERT INTO "_migrations" VALUES (${name}) RETURNING "name"`)
  }
}

import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { UserError } from '@/core/user-error'
import { type Connection, withConnection } from '../database/connection'
import { describeLocation, type Location } from '../database/location'
import { appliedMigrations, applyMigrations, MIGRATIONS_DIR } from '../database/migrations'
import { copyTables, tablesOf } from './copy-tables'

function flush(path: string): void {
  const descriptor = openSync(path, 'r')
  fsyncSync(descriptor)
  closeSync(descriptor)
}

/** Lends `work` an empty, private file in `dir`, which is gone afterwards unless `work` publishes it. */
export async function withDraft<Result>(dir: string, work: (draft: string) => Promise<Result>): Promise<Result> {
  mkdirSync(dir, { recursive: true, mode: 0o700 })
  const scratch = mkdtempSync(join(dir, '.gatewatch-draft-'))
  try {
    const draft = join(scratch, 'draft.db')
    writeFileSync(draft, '', { mode: 0o600 })
    return await work(draft)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

/** The file appears whole or not at all, even across a power cut. */
export function publish(draft: string, path: string): void {
  flush(draft)
  renameSync(draft, path)
  flush(dirname(path))
}

export function backupName(label: string): string {
  return `${label}-${new Date().toISOString().replace(/[:.]/g, '-')}.db`
}

/** Where backups go when nobody names a place: beside a SQLite database's file, or at home where there is none. */
export function backupFolder(databaseFile: string | null): string {
  return join(databaseFile ? dirname(databaseFile) : join(homedir(), '.gatewatch'), 'backups')
}

export function automaticBackupPath(location: Location, label: string): string {
  return join(backupFolder(location.dialect === 'sqlite' ? location.path : null), backupName(label))
}

async function copyPostgres(source: Connection, applied: string[], draft: string, dir: string): Promise<void> {
  await withConnection({ dialect: 'sqlite', path: draft }, async (copy) => {
    await copy.run('PRAGMA journal_mode = OFF; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -64000; BEGIN')
    await applyMigrations(copy, applied, dir)
    await copyTables(await tablesOf(copy), source, copy)
    await copy.run('COMMIT')
  })
}

/** Writes the database, as it was at one instant, into an empty file as SQLite. Servers go on writing meanwhile. */
export async function snapshot(location: Location, draft: string, dir = MIGRATIONS_DIR): Promise<void> {
  const nothingThere = new UserError(`There is no Gatewatch database at ${describeLocation(location)}.`)
  if (location.dialect === 'sqlite' && !existsSync(location.path)) throw nothingThere
  await withConnection(location, async (source) => {
    if (source.dialect === 'postgresql') await source.run('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY')
    const applied = await appliedMigrations(source, dir)
    if (!applied) throw nothingThere
    if (source.dialect === 'postgresql') await copyPostgres(source, applied, draft, dir)
    else await source.run(`VACUUM INTO '${draft.replaceAll("'", "''")}'`)
  })
}

/** A backup is one SQLite file, whichever database it is of. */
export async function backUp(location: Location, path: string, dir = MIGRATIONS_DIR): Promise<void> {
  if (existsSync(path)) throw new UserError(`${path} exists already. Choose another name.`)
  await withDraft(dirname(path), async (draft) => {
    await snapshot(location, draft, dir)
    publish(draft, path)
  })
}

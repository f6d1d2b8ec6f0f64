import { accessSync, constants, existsSync, mkdirSync, realpathSync } from 'node:fs'
import { dirname } from 'node:path'
import { sql } from 'kysely'
import { UserError } from '@/core/user-error'
import { type Connection, openConnection } from './connection'
import { describeLocation, type Location } from './location'
import { knownMigrations } from './migrations'

const JOBS_LOCK = 4778
/** A server that was just killed may hold its lock for a moment longer. */
const HANDOVER_MS = 2000

/** What a process is about to do with the database. */
export type Purpose = { serveIn: string } | 'restore'

/** It lasts until it is released or the process ends, however that ends. */
export interface Claim {
  /** Whether this is the one server that runs the jobs. Another takes over when it goes. */
  leads(): Promise<boolean>
  release(): Promise<void>
}

function ensureWritable(path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    for (const needed of [dirname(path), path].filter(existsSync)) accessSync(needed, constants.W_OK)
  } catch (error) {
    const { path: culprit, code } = error as NodeJS.ErrnoException
    throw new UserError(`Cannot write to ${culprit} (${code}), where the database is kept.`)
  }
}

/** Node cannot ask the system for a file lock, but SQLite can, on an empty database beside the real one. */
async function claimFile(path: string): Promise<Claim> {
  ensureWritable(path)
  const lock = await openConnection({ dialect: 'sqlite', path: `${existsSync(path) ? realpathSync(path) : path}.lock` })
  try {
    await lock.run(`PRAGMA busy_timeout = ${HANDOVER_MS}; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE`)
  } catch (error) {
    await lock.close()
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error
    throw new UserError(`Gatewatch is already running on ${path}. Stop it first.`)
  }
  return { leads: async () => true, release: () => lock.close() }
}

/** Why two processes cannot share a database, from the names under which they are connected. */
function conflict(ours: string, theirs: string): string | null {
  const [, ourJob, ourSchema, ourZone] = ours.split(' ')
  const [, theirJob, theirSchema, theirZone] = theirs.split(' ')
  if (theirJob === 'restore') return 'is being restored. Wait until that is done.'
  if (ourJob === 'restore') return 'is in use. Stop every Gatewatch server on it first.'
  if (ourSchema !== theirSchema)
    return 'is served by another release of Gatewatch. Stop every server, then upgrade them all.'
  if (ourZone === theirZone) return null
  return `is served in the time zone ${theirZone}, not ${ourZone}. Start with TZ=${theirZone}, or stop every server to change it.`
}

/** Each process announces itself before it looks for others, so of two that start together at least one sees the other. */
async function announce(location: Location, name: string): Promise<Connection> {
  const connection = await openConnection(location)
  await connection.rows(sql`SELECT set_config('application_name', ${name}, false)`)
  const others = await connection.rows<{ name: string }>(sql`
    SELECT application_name AS name FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid() AND application_name ~ '^gatewatch (serve|restore)'`)
  const objection = others.map((other) => conflict(name, other.name)).find(Boolean)
  if (!objection) return connection
  await connection.close()
  throw new UserError(`${describeLocation(location)} ${objection}`)
}

async function claimShared(location: Location, purpose: Purpose): Promise<Claim> {
  const name = `gatewatch ${purpose === 'restore' ? purpose : `serve ${knownMigrations().length} ${purpose.serveIn}`}`
  let connection = await announce(location, name)
  const tryToLead = async (): Promise<boolean> =>
    (await connection.rows(sql`SELECT 1 WHERE pg_try_advisory_lock(${JOBS_LOCK})`)).length > 0
  let checking: Promise<boolean> | undefined
  return {
    leads() {
      checking ??= tryToLead()
        .catch(async () => {
          // PostgreSQL was restarted, and forgot the claim.
          await connection.close()
          connection = await announce(location, name)
          return tryToLead()
        })
        .finally(() => {
          checking = undefined
        })
      return checking
    },
    release: () => connection.close(),
  }
}

/** A SQLite file has one server. PostgreSQL has any number, of one release and in one time zone. A restore works alone. */
export function claimDatabase(location: Location, purpose: Purpose): Promise<Claim> {
  return location.dialect === 'sqlite' ? claimFile(location.path) : claimShared(location, purpose)
}

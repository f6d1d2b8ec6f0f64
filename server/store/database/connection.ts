import type { RawBuilder } from 'kysely'
import Sqlite from 'libsql'
import { compile } from './builder'
import type { Store } from './database'
import type { Location } from './location'

const LOCK_PATIENCE_MS = 10_000
const CONNECT_PATIENCE_MS = 10_000
const BATCH_ROWS = 500

/** One plain connection, for work that knows nothing of this release's models: migrations, backups and locks. */
export interface Connection extends Pick<Store, 'dialect' | 'rows'> {
  /** Runs any number of statements. */
  run(script: string): Promise<void>
  /** Reads a result of any size. On PostgreSQL it must be inside a transaction. */
  batches<Row>(select: string): AsyncIterable<Row[]>
  close(): Promise<void>
}

/** Sets no journal mode, so merely opening a file never changes it. */
function connectSqlite(path: string): Connection {
  const sqlite = new Sqlite(path, { timeout: LOCK_PATIENCE_MS })
  return {
    dialect: 'sqlite',
    run: async (script) => void sqlite.exec(script),
    async rows<Row>(query: RawBuilder<unknown>) {
      const [text, values] = compile(query, 'sqlite')
      return sqlite.prepare(text).all(values) as Row[]
    },
    async *batches<Row>(select: string) {
      let batch: Row[] = []
      for (const row of sqlite.prepare(select).iterate()) {
        if (batch.push(row as Row) < BATCH_ROWS) continue
        yield batch
        batch = []
      }
      yield batch
    },
    close: async () => void sqlite.close(),
  }
}

async function connectPostgres(url: string): Promise<Connection> {
  const { Client } = (await import('pg')).default
  const client = new Client({ connectionString: url, connectionTimeoutMillis: CONNECT_PATIENCE_MS, keepAlive: true })
  // A connection that is lost while idle fails the next query, which is where it is handled.
  client.on('error', () => {})
  await client.connect()
  return {
    dialect: 'postgresql',
    run: async (script) => void (await client.query(script)),
    rows: async (query) => (await client.query(...compile(query, 'postgresql'))).rows,
    async *batches(select) {
      await client.query(`DECLARE batches NO SCROLL CURSOR FOR ${select}`)
      for (let count = BATCH_ROWS; count === BATCH_ROWS; ) {
        const { rows } = await client.query(`FETCH ${BATCH_ROWS} FROM batches`)
        count = rows.length
        yield rows
      }
      await client.query('CLOSE batches')
    },
    close: () => client.end(),
  }
}

export async function openConnection(location: Location): Promise<Connection> {
  return location.dialect === 'sqlite' ? connectSqlite(location.path) : connectPostgres(location.url)
}

export async function withConnection<Result>(
  location: Location,
  work: (connection: Connection) => Promise<Result>,
): Promise<Result> {
  const connection = await openConnection(location)
  try {
    return await work(connection)
  } finally {
    await connection.close()
  }
}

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

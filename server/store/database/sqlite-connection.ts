import { setTimeout as sleep } from 'node:timers/promises'
import Sqlite from 'libsql'
import { LRUCache } from 'lru-cache'

const LOCK_PATIENCE_MS = 10_000
const LOCK_RETRY_MS = 2
const WRITE = /^\s*(INSERT|UPDATE|DELETE)\b/i

export interface Query {
  sql: string
  args: readonly unknown[]
}

export interface Result {
  columns: string[]
  columnTypes: string[]
  rows: unknown[][]
  rowsAffected: number
}

/** With the types that Prisma would give. */
export function objectsOf({ columns, columnTypes, rows }: Result): Record<string, unknown>[] {
  // Copies of one blank share its layout. Built up field by field, each row would be a slow dictionary.
  const blank = JSON.parse(`{${columns.map((column) => `${JSON.stringify(column)}:null`)}}`)
  return rows.map((cells) => {
    const row: Record<string, unknown> = { ...blank }
    for (let i = 0; i < cells.length; i++) {
      const [cell, type] = [cells[i], cells[i] === null ? '' : columnTypes[i]]
      row[columns[i] as string] =
        type === 'BOOLEAN' ? cell === 1 : type === 'BLOB' ? new Uint8Array(cell as ArrayBuffer) : cell
    }
    return row
  })
}

function openSqlite(path: string): Sqlite.Database {
  const connection = new Sqlite(path, { timeout: LOCK_PATIENCE_MS })
  connection.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -16000')
  // One batch of runs changes about 1,000 pages, the default span between checkpoints, and the next changes many again.
  connection.exec('PRAGMA wal_autocheckpoint = 16000; PRAGMA journal_size_limit = 67108864')
  return connection
}

/**
 * What Prisma's libsql adapter needs of a client, on one connection. The stock client opens a connection for each
 * transaction, and once a prepared write has met a lock it acknowledges later writes without committing them
 * (prisma/orm#30028). Here the lock is always taken first, by `exec`, which leaves no statement half run.
 * The adapter holds a mutex over each query and each transaction, so calls never overlap.
 */
export class OneConnection {
  private opened: Sqlite.Database | undefined
  private transactionsBegun = 0
  private readonly statements = new LRUCache<string, Prepared>({
    max: 200,
    maxSize: 2 ** 20,
    sizeCalculation: (_, text) => text.length,
  })

  constructor(private readonly path: string) {}

  private get connection(): Sqlite.Database {
    this.opened ??= openSqlite(this.path)
    return this.opened
  }

  async execute(query: Query): Promise<Result> {
    if (!WRITE.test(query.sql)) return this.run(query)
    const transaction = await this.transaction()
    try {
      const result = this.run(query)
      await transaction.commit()
      return result
    } finally {
      await transaction.rollback()
    }
  }

  async transaction() {
    await this.lock()
    this.transactionsBegun++
    const rollback = async (): Promise<void> => {
      if (this.connection.inTransaction) this.connection.exec('ROLLBACK')
    }
    const commit = async (): Promise<void> => {
      try {
        this.connection.exec('COMMIT')
      } finally {
        await rollback()
      }
    }
    return { execute: async (query: Query) => this.run(query), commit, rollback }
  }

  /** Runs queries in the transaction that is open now. Work may outlive that, as where another branch of it has failed. */
  joinTransaction(): (query: Query) => Result {
    const own = this.transactionsBegun
    return (query) => {
      if (own !== this.transactionsBegun || !this.connection.inTransaction) throw new Error('The transaction is over.')
      return this.run(query)
    }
  }

  close(): void {
    this.statements.clear()
    this.opened?.close()
    this.opened = undefined
  }

  /** Waits between tries rather than inside SQLite, which would stall the whole thread. */
  private async lock(): Promise<void> {
    const deadline = Date.now() + LOCK_PATIENCE_MS
    for (;;) {
      try {
        this.connection.exec('PRAGMA busy_timeout = 0; BEGIN IMMEDIATE')
        return
      } catch (error) {
        const isBusy = (error as { code?: string }).code?.startsWith('SQLITE_BUSY')
        if (!isBusy || Date.now() > deadline) throw error
      } finally {
        this.connection.exec(`PRAGMA busy_timeout = ${LOCK_PATIENCE_MS}`)
      }
      await sleep(LOCK_RETRY_MS)
    }
  }

  run({ sql, args }: Query): Result {
    const prepared = this.statements.get(sql) ?? prepare(this.connection, sql)
    const values = args.map((arg) => (typeof arg === 'boolean' ? Number(arg) : arg))
    try {
      const result = prepared(values)
      this.statements.set(sql, prepared)
      return result
    } catch (error) {
      // A statement that throws is not reset.
      this.statements.delete(sql)
      throw error
    }
  }
}

type Prepared = (values: unknown[]) => Result

function prepare(connection: Sqlite.Database, sql: string): Prepared {
  const statement = connection.prepare(sql)
  if (!statement.reader)
    return (values) => ({ columns: [], columnTypes: [], rows: [], rowsAffected: statement.run(values).changes })
  const described = statement.raw(true).columns()
  const [columns, columnTypes] = [described.map(({ name }) => name), described.map(({ type }) => type ?? '')]
  return (values) => ({ columns, columnTypes, rows: statement.all(values) as unknown[][], rowsAffected: 0 })
}

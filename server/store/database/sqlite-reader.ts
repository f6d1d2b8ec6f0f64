import { LRUCache } from 'lru-cache'
import { giveWay } from '../give-way'
import { shortHash } from '../short-hash'
import type { Select } from './builder'
import { OneConnection, type Query, type Result } from './sqlite-connection'

export type TimedResult = Result & { ms: number }

/** Runs a query on another thread. */
export type ReadElsewhere = (read: { path: string; query: Query }) => Promise<TimedResult>

const QUICK_MS = 10

export function timedRun(connection: OneConnection, query: Query): TimedResult {
  const start = performance.now()
  return { ...connection.run(query), ms: performance.now() - start }
}

/** With the types that Prisma would give. */
function objectsOf({ columns, columnTypes, rows }: Result): Record<string, unknown>[] {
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

/**
 * Runs the SELECTs that are made outside a transaction. SQLite's calls block their thread, and with it every sender. So a
 * query runs `elsewhere`, unless it was quick when last asked word for word. An idle server then needs no second thread.
 */
export class SqliteReader {
  private connection: OneConnection | undefined
  private readonly quick = new LRUCache<string, true>({ max: 5000 })

  constructor(
    private readonly path: string,
    private readonly elsewhere?: ReadElsewhere,
  ) {}

  readonly select: Select = async (sql, args) => objectsOf(await this.read({ sql, args: [...args] }))

  close(): void {
    this.connection?.close()
    this.connection = undefined
  }

  private async read(query: Query): Promise<Result> {
    if (!this.elsewhere) return this.readHere(query)
    await giveWay()
    const key = shortHash(query.sql + JSON.stringify(query.args))
    const here = (): TimedResult => this.readHere(query)
    // A thread that cannot start must not cost the owner the page. A bad query fails here too.
    const result = this.quick.get(key) ? here() : await this.elsewhere({ path: this.path, query }).catch(here)
    if (result.ms < QUICK_MS) this.quick.set(key, true)
    else this.quick.delete(key)
    return result
  }

  private readHere(query: Query): TimedResult {
    this.connection ??= new OneConnection(this.path)
    return timedRun(this.connection, query)
  }
}

import { LRUCache } from 'lru-cache'
import { giveWay } from '../give-way'
import { shortHash } from '../short-hash'
import type { OneConnection, Query, Result } from './sqlite-connection'

export type TimedResult = Result & { ms: number }

/** Runs a query on another thread. */
export type ReadElsewhere = (read: { path: string; query: Query }) => Promise<TimedResult>

const QUICK_MS = 10

export function timedRun(connection: OneConnection, query: Query): TimedResult {
  const start = performance.now()
  return { ...connection.run(query), ms: performance.now() - start }
}

/**
 * Runs the SELECTs that are made outside a transaction. SQLite's calls block their thread, and with it every sender. So a
 * query runs `elsewhere`, unless it was quick when last asked word for word. An idle server then needs no second thread.
 */
export class SqliteReader {
  private readonly quick = new LRUCache<string, true>({ max: 5000 })

  constructor(
    private readonly path: string,
    private readonly connection: OneConnection,
    private readonly elsewhere?: ReadElsewhere,
  ) {}

  async read(query: Query): Promise<Result> {
    const here = (): TimedResult => timedRun(this.connection, query)
    if (!this.elsewhere) return here()
    await giveWay()
    const key = shortHash(query.sql + JSON.stringify(query.args))
    // A thread that cannot start must not cost the owner the page. A bad query fails here too.
    const result = this.quick.get(key) ? here() : await this.elsewhere({ path: this.path, query }).catch(here)
    if (result.ms < QUICK_MS) this.quick.set(key, true)
    else this.quick.delete(key)
    return result
  }
}

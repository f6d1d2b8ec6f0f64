import { sql } from 'kysely'
import { DAY_MS } from '@/domain/days'
import { indexText } from '@/server/actions/index-text'
import { openDatabase } from '@/server/actions/open-database'
import { expireInputs } from '@/server/actions/retention/expire-inputs'
import type { Database } from '@/server/store/database/database'
import { type Figure, timeMs } from './measure'

async function withDatabase(url: string, measure: (db: Database) => Promise<Figure>): Promise<Figure[]> {
  const db = await openDatabase(url, 'UTC')
  return [await measure(db).finally(() => db.close())]
}

export function measureDisk(url: string, work: string, atMost?: number): Promise<Figure[]> {
  return withDatabase(url, async (db) => {
    const size =
      db.dialect === 'sqlite'
        ? sql`page_count * page_size FROM pragma_page_count(), pragma_page_size()`
        : sql`pg_database_size(current_database())`
    const [{ bytes = 0 } = {}] = await db.rows<{ bytes: number }>(sql`SELECT (SELECT ${size}) AS "bytes"`)
    return {
      work,
      value: bytes / (await db.prisma.run.count()),
      unit: 'bytes',
      target: atMost ? { atMost } : undefined,
    }
  })
}

/** It also leaves the index up to date, as it is a few seconds after any run arrives. */
export function measureIndexing(url: string): Promise<Figure[]> {
  return withDatabase(url, async (db) => ({
    work: 'Indexing their text for search, in the background',
    value: await timeMs(() => indexText(db)),
    unit: 'ms',
  }))
}

export function measureRetention(url: string): Promise<Figure[]> {
  return withDatabase(url, async (db) => ({
    work: 'Expiring 73 days of inputs, in the background',
    value: await timeMs(() => expireInputs(db, Date.now() - 30 * DAY_MS)),
    unit: 'ms',
  }))
}

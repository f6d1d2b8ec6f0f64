import { setTimeout as sleep } from 'node:timers/promises'
import sql, { raw, type Sql } from 'sql-template-tag'
import type { Store } from '../database/database'

const KEYS = { Run: 'seq', Entry: 'seq', InputPack: 'id' }
const PAGE_ROWS = { Run: 2000, Entry: 2000, InputPack: 100 }
type Table = keyof typeof KEYS

export async function lastKey(db: Store, table: Table): Promise<number> {
  const [row] = await db.rows<{ last: number | null }>(
    sql`SELECT MAX(${raw(`"${KEYS[table]}"`)}) AS "last" FROM ${raw(`"${table}"`)}`,
  )
  return row?.last ?? 0
}

/** Conditions that cut the rows after one key and through another into pages. Requests are answered between pages. */
export async function* pagesOf(table: Table, after: number, through: number): AsyncGenerator<Sql> {
  for (let from = after + 1; from <= through; from += PAGE_ROWS[table]) {
    yield sql`${raw(`"${table}"."${KEYS[table]}"`)} BETWEEN ${from} AND ${Math.min(through, from + PAGE_ROWS[table] - 1)}`
    await sleep(0)
  }
}

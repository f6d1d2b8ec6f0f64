import { setTimeout as sleep } from 'node:timers/promises'
import type { Store } from '@/server/store/database/database'
import { type Condition, col, eb } from '@/server/store/database/expressions'

const KEYS = { Run: col('Run.seq'), Entry: col('Entry.seq'), InputPack: col('InputPack.id') }
const PAGE_ROWS = { Run: 2000, Entry: 2000, InputPack: 100 }
type Table = keyof typeof KEYS

export async function lastKey(db: Store, table: Table): Promise<number> {
  const row = await db.sql.selectFrom(table).select(eb.fn.max(KEYS[table]).as('last')).executeTakeFirst()
  return row?.last ?? 0
}

/** Conditions that cut the rows after one key and through another into pages. Requests are answered between pages. */
export async function* pagesOf(table: Table, after: number, through: number): AsyncGenerator<Condition> {
  for (let from = after + 1; from <= through; from += PAGE_ROWS[table]) {
    yield eb.between(KEYS[table], from, Math.min(through, from + PAGE_ROWS[table] - 1))
    await sleep(0)
  }
}

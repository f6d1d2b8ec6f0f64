import { sql } from 'kysely'
import { compactDurations } from '@/domain/durations'
import type { Store } from '@/server/store/database/database'

/** Every rollup, with its durations spelt one way. */
export async function rollupsOf(db: Store) {
  const rows = await db.rows<{ durations: string }>(sql`SELECT * FROM "Rollup" ORDER BY "seriesId", "day"`)
  return rows.map((row) => ({ ...row, durations: compactDurations(row.durations) }))
}

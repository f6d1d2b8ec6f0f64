import { join } from 'node:path'
import { sql } from 'kysely'
import { withConnection } from '@/server/store/database/connection'
import { locateDatabase } from '@/server/store/database/location'
import type { ScratchHome } from './scratch'

/** The database that commands in this home use. */
export function databaseOf({ home, env }: ScratchHome) {
  return (env as Record<string, string>).GATEWATCH_DATABASE_URL ?? join(home, '.gatewatch', 'gatewatch.db')
}

function plain(cell: unknown) {
  if (typeof cell === 'boolean') return Number(cell)
  return cell !== null && typeof cell === 'object' ? Buffer.from(cell as Uint8Array).toString('hex') : cell
}

/** Every row of every table, as sorted lines of JSON that read the same on both dialects. */
export function storedRows(url: string) {
  return withConnection(locateDatabase(url), async (db) => {
    const tables = await db.rows<{ name: string }>(
      db.dialect === 'sqlite'
        ? sql`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '_text_index*'`
        : sql`SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()`,
    )
    const stored: Record<string, string[]> = {}
    for (const { name } of tables) {
      const rows = await db.rows<object>(sql`SELECT * FROM ${sql.id(name)}`)
      stored[name] = rows
        .map((row) =>
          JSON.stringify(
            Object.entries(row)
              .sort()
              .map(([column, cell]) => [column, plain(cell)]),
          ),
        )
        .sort()
    }
    return stored
  })
}

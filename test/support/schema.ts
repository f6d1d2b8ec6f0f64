import { join } from 'node:path'
import { sql } from 'kysely'
import { migrate } from '@/server/store/backup/upgrade'
import { withConnection } from '@/server/store/database/connection'
import { scratchDir } from './scratch'

/** Every column that the migrations make. `keyPlace` counts from 1 in the primary key, and is 0 outside it. */
export async function schemaColumns() {
  const location = { dialect: 'sqlite', path: join(scratchDir('schema'), 'gatewatch.db') } as const
  await migrate(location)
  return withConnection(location, (db) =>
    db.rows<{ table: string; name: string; type: string; keyPlace: number }>(sql`
      SELECT t.name AS "table", c.name, c.type, c.pk AS "keyPlace" FROM sqlite_schema t, pragma_table_info(t.name) c
      WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*' AND t.name NOT GLOB '_*' ORDER BY 1, 4`),
  )
}

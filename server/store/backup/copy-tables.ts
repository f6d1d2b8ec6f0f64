import { sql } from 'kysely'
import { groupBy } from '@/core/group-by'
import type { Connection } from '../database/connection'
import { unpacked } from '../database/insert'

export interface CopiedTable {
  name: string
  /** The columns that hold bytes. */
  bytes: string[]
  /** The column that the database numbers by itself. */
  counter: string | null
}

/**
 * Gatewatch's tables, as a SQLite database lists them, each after those that it refers to. The ledger of migrations and
 * the text index, whose names begin with `_`, are each database's own.
 */
export async function tablesOf(sqlite: Connection): Promise<CopiedTable[]> {
  type Column = { table: string; name: string; type: string; counts: number; parent: string | null }
  const columns = await sqlite.rows<Column>(sql`
    SELECT t.name AS "table", c.name, c.type, c.pk AND t.sql LIKE '%AUTOINCREMENT%' AS counts,
      (SELECT k."table" FROM pragma_foreign_key_list(t.name) k WHERE k."from" = c.name AND k."table" <> t.name) AS parent
    FROM sqlite_schema t, pragma_table_info(t.name) c
    WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_*' AND t.name NOT GLOB '_*'`)
  const byTable = groupBy(columns, (column) => column.table)
  const tables = new Map<string, CopiedTable>()
  const add = (name: string): void => {
    const own = byTable.get(name) ?? []
    for (const { parent } of own) if (parent) add(parent)
    const bytes = own.filter((column) => column.type === 'BLOB').map((column) => column.name)
    tables.set(name, { name, bytes, counter: own.find((column) => column.counts)?.name ?? null })
  }
  for (const name of byTable.keys()) add(name)
  return [...tables.values()]
}

/** Copies every row, in either direction, a batch at a time. */
export async function copyTables(tables: CopiedTable[], from: Connection, to: Connection): Promise<void> {
  for (const { name, bytes } of tables) {
    for await (const rows of from.batches<Record<string, string | null>>(`SELECT * FROM "${name}"`)) {
      if (!rows[0]) continue
      for (const row of rows) {
        for (const column of bytes) row[column] &&= Buffer.from(row[column]).toString('hex')
      }
      const columns = sql.join(Object.keys(rows[0]).map(sql.ref))
      await to.rows(sql`INSERT INTO ${sql.id(name)} (${columns}) ${unpacked(to.dialect, name, rows, bytes)}`)
    }
  }
}

import {
  type Expression,
  type Insertable,
  type InsertQueryBuilder,
  type InsertResult,
  type RawBuilder,
  sql,
} from 'kysely'
import type { Dialect, Store } from './database'
import type { Row, Tables } from './tables'

type Column<Table extends keyof Tables> = keyof Tables[Table] & string
type Insert<Table extends keyof Tables, Result> = InsertQueryBuilder<Tables, Table, Result>
type Assignments<Name extends string> = Record<Name, RawBuilder<never>>

const BYTES: { [Table in keyof Tables]?: Column<Table>[] } = { InputPack: ['body'] }

/** Rows travel as one JSON parameter: there is no limit, the statement is prepared once, and Prisma converts one value. */
export function unpacked(dialect: Dialect, table: string, rows: readonly Record<string, unknown>[], bytes: string[]) {
  const columns = Object.keys(rows[0] ?? {})
  if (dialect === 'sqlite') {
    const cells = columns.map((column, i) => (bytes.includes(column) ? `unhex(value ->> ${i})` : `value ->> ${i}`))
    const json = JSON.stringify(rows.map((row) => columns.map((column) => row[column])))
    // As text, a row would be parsed again for each of its cells.
    // Without a WHERE, SQLite would read ON CONFLICT as the start of a join's condition.
    return sql`WITH parsed AS MATERIALIZED (SELECT jsonb(value) AS value FROM json_each(${json}))
      SELECT ${sql.raw(cells.join(', '))} FROM parsed WHERE true`
  }
  const json = JSON.stringify(rows, (column, cell) => (bytes.includes(column) && cell !== null ? `\\x${cell}` : cell))
  return sql`SELECT ${sql.join(columns.map(sql.ref))} FROM json_populate_recordset(NULL::${sql.table(table)}, ${json}::json)`
}

/**
 * Inserts rows that all have the first one's columns. `finish` may add `onConflict` and `returning`.
 * Text must hold no NUL, which PostgreSQL refuses.
 */
export async function insertRows<
  Table extends keyof Tables,
  New extends Insertable<Tables[Table]>,
  Result = InsertResult,
>(
  tx: Store,
  table: Table,
  rows: readonly (New & Record<Exclude<keyof New, Column<Table>>, never>)[],
  finish?: (insert: Insert<Table, InsertResult>) => Insert<Table, Result>,
): Promise<Result[]> {
  if (!rows[0]) return []
  const columns = Object.keys(rows[0]) as Column<Table>[]
  const insert = tx.sql
    .insertInto(table)
    .columns(columns)
    .expression(unpacked(tx.dialect, table, rows, BYTES[table] ?? []))
  return (finish?.(insert) ?? insert).execute() as Promise<Result[]>
}

/** Inserts rows, and makes these assignments where one with the same `key` is held. */
export async function upsertRows<Table extends keyof Tables, New extends Insertable<Tables[Table]>>(
  tx: Store,
  table: Table,
  rows: readonly (New & Record<Exclude<keyof New, Column<Table>>, never>)[],
  key: readonly Column<Table>[],
  merged: Partial<Record<Column<Table>, Expression<unknown>>>,
): Promise<void> {
  await insertRows(tx, table, rows, (insert) =>
    insert.onConflict((row) => row.columns(key).doUpdateSet(merged as never)),
  )
}

/** In an upsert, the incoming row's value. */
export function sent<Table extends keyof Tables, Name extends keyof Row<Table> & string>(_: Table, column: Name) {
  return sql.ref<Row<Table>[Name]>(`excluded.${column}`)
}

/** Makes the assignments of an upsert, from the value that is held and the one that is sent. */
function merging(merge: (held: RawBuilder<unknown>, sent: RawBuilder<unknown>) => RawBuilder<never>) {
  return <Table extends keyof Tables, Name extends Column<Table>>(table: Table, ...columns: Name[]) =>
    Object.fromEntries(
      columns.map((column) => [column, merge(sql.id(table, column), sql.id('excluded', column))]),
    ) as Assignments<Name>
}

export const replacing = merging((_, sent) => sql`${sent}`)
export const adding = merging((held, sent) => sql`${held} + ${sent}`)
export const least = merging((held, sent) => sql`CASE WHEN ${sent} < ${held} THEN ${sent} ELSE ${held} END`)
export const greatest = merging((held, sent) => sql`CASE WHEN ${sent} > ${held} THEN ${sent} ELSE ${held} END`)

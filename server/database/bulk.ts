import sql, { empty, raw, type Sql } from 'sql-template-tag'
import type { Store } from './database'
import type { Condition } from './expressions'

type Cell = string | number | boolean | null

// Rows travel as one JSON parameter. That has no limit on parameters, keeps the statement's text constant so that it
// is prepared once, and spares Prisma a conversion for each value. Unpacking it is the one thing the dialects spell apart.

/**
 * Inserts rows that all have the first one's columns. `tail` may add ON CONFLICT and RETURNING.
 * Text must hold no NUL, which PostgreSQL refuses. Bytes are given as hex, in the columns that `hex` names.
 */
export async function insertRows<Returned = never>(
  tx: Pick<Store, 'dialect' | 'rows'>,
  table: string,
  rows: readonly Record<string, Cell>[],
  { tail = empty, hex = [] }: { tail?: Sql; hex?: string[] } = {},
): Promise<Returned[]> {
  if (!rows[0]) return []
  const columns = Object.keys(rows[0])
  const names = raw(columns.map((column) => `"${column}"`).join(', '))
  if (tx.dialect === 'sqlite') {
    const cells = columns.map((column, i) => (hex.includes(column) ? `unhex(value ->> ${i})` : `value ->> ${i}`))
    const json = JSON.stringify(rows.map((row) => columns.map((column) => row[column])))
    // As text, a row would be parsed again for each of its cells.
    // Without a WHERE, SQLite would read ON CONFLICT as the start of a join's condition.
    return tx.rows(sql`
      INSERT INTO ${raw(`"${table}"`)} (${names})
      WITH parsed AS MATERIALIZED (SELECT jsonb(value) AS value FROM json_each(${json}))
      SELECT ${raw(cells.join(', '))} FROM parsed WHERE true ${tail}`)
  }
  const json = JSON.stringify(rows, (column, cell) => (hex.includes(column) && cell !== null ? `\\x${cell}` : cell))
  return tx.rows(sql`
    INSERT INTO ${raw(`"${table}"`)} (${names})
    SELECT ${names} FROM json_populate_recordset(NULL::${raw(`"${table}"`)}, ${json}::json) ${tail}`)
}

/** A list of any length, to follow IN. */
export function listOf(db: Store, values: readonly string[] | readonly number[]): Sql {
  if (db.dialect === 'sqlite') return sql`(SELECT value FROM json_each(${JSON.stringify(values)}))`
  if (values.length === 0) return sql`(NULL)`
  // The planner knows the length of an array, and would take any JSON to hold 100 values.
  return sql`(SELECT unnest(${values}::${raw(typeof values[0] === 'number' ? 'int' : 'text')}[]))`
}

/**
 * `IN`, for a subquery whose values are to be looked up one by one in an index. SQLite always does so; PostgreSQL, which
 * cannot foresee how rare those values are, would often read the whole table instead.
 */
export function lookedUpIn(db: Store, subquery: unknown): Sql {
  return db.dialect === 'sqlite' ? sql`IN ${subquery}` : sql`= ANY (ARRAY${subquery})`
}

/** The same condition, tested on each row that is read. Inside a CASE it cannot tempt the planner to an index or a join. */
export function rowByRow(condition: Sql): Sql {
  return sql`CASE WHEN ${condition} THEN true ELSE false END`
}

/** Joins the conditions that are present with AND. */
export function allOf(conditions: (Sql | Condition | false | undefined)[]): Sql {
  return conditions
    .filter((condition) => !!condition)
    .reduce<Sql>((all, condition) => sql`${all} AND ${condition}`, sql`true`)
}

/** The assignments of an upsert that stretch a row's span of time over the incoming row's. */
export function widen(table: string, start: string, end: string): Sql {
  const keep = (column: string, beyond: string): string =>
    `"${column}" = CASE WHEN excluded."${column}" ${beyond} "${table}"."${column}" THEN excluded."${column}" ELSE "${table}"."${column}" END`
  return raw(`${keep(start, '<')}, ${keep(end, '>')}`)
}

/** Whether `text` holds `part`, which is plain text and no pattern. */
export function containing(db: Store, text: Sql, part: string): Sql {
  return sql`${raw(db.dialect === 'sqlite' ? 'instr' : 'strpos')}(${text}, ${part}) > 0`
}

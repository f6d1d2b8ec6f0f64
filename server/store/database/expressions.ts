import { type Expression, expressionBuilder, type RawBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely'
import type { Store } from './database'
import type { Aliases, Row, Tables } from './tables'

export type Condition = Expression<SqlBool>
type Column<Table extends keyof Tables> = keyof Row<Table> & string
type Amount = Expression<number | null>

/** Builds conditions that queries share. Name each column with its table or usual alias: `eb('r.seq', '>', 0)`. */
export const eb = expressionBuilder<Tables & Aliases, keyof Tables | keyof Aliases>()
/** A column: `col('r.seq')`. Name it this way inside `sql` too, so that it is checked. */
export const col = eb.ref
export const subquery = expressionBuilder<Tables, never>().selectFrom

/** The one value of a subquery's first row. */
export function first<From, Table extends keyof From, Found>(query: SelectQueryBuilder<From, Table, Found>) {
  return sql<Found[keyof Found] | null>`${query.limit(sql.lit(1))}`
}

/** Joins the conditions that are present with AND. */
export function allOf(conditions: (Condition | false | undefined)[]): Condition {
  return eb.and(conditions.filter((condition) => !!condition))
}

/** An empty list on PostgreSQL. The compiler in builder.ts knows it. */
export const NO_VALUES = sql<never>`(NULL)`

/** A list of any length, to follow `in` or `not in`. It is one parameter, so the statement is prepared once. */
export function listOf<Value extends string | number>(db: Store, values: readonly Value[]): RawBuilder<Value> {
  if (db.dialect === 'sqlite') return sql`(SELECT value FROM json_each(${JSON.stringify(values)}))`
  if (values.length === 0) return NO_VALUES
  // The planner knows the length of an array, and would take any JSON to hold 100 values.
  return sql`(SELECT unnest(${values}::${sql.raw(typeof values[0] === 'number' ? 'int' : 'text')}[]))`
}

/** Some columns of the rows whose `key` is among `values`, of which there may be more than Prisma's `in` takes. */
export function lookUp<Table extends keyof Tables, Key extends Column<Table>, Other extends Column<Table> = never>(
  db: Store,
  table: Table,
  key: Key,
  values: Iterable<Row<Table>[Key] & (string | number)>,
  ...others: Other[]
): Promise<Pick<Row<Table>, Key | Other>[]> {
  const columns = sql.join([key, ...others].map(sql.ref))
  return db.rows(sql`SELECT ${columns} FROM ${sql.table(table)} WHERE ${sql.ref(key)} IN ${listOf(db, [...values])}`)
}

export function during(time: Amount, { start, end }: { start: number; end: number }): Condition {
  return eb(time, '>=', start).and(time, '<', end)
}

/** Whether `text` holds `part`, which is plain text and no pattern. */
export function containing(db: Store, text: Expression<string>, part: string): Condition {
  return sql`${sql.raw(db.dialect === 'sqlite' ? 'instr' : 'strpos')}(${text}, ${part}) > 0`
}

/** Null where the condition does not hold. */
export function onlyIf<Value>(condition: Condition, value: Expression<Value>): RawBuilder<Value | null> {
  return sql`CASE WHEN ${condition} THEN ${value} END`
}

/** SQLite has no other way to give a condition's result. */
export function oneIf(condition: Condition): RawBuilder<0 | 1> {
  return sql`CASE WHEN ${condition} THEN 1 ELSE 0 END`
}

export const COUNT = sql<number>`COUNT(*)`

export function countWhere(condition: Condition): RawBuilder<number> {
  return sql`COUNT(CASE WHEN ${condition} THEN 1 END)`
}

/** A whole sum. Uncast, PostgreSQL's may be a decimal. */
export function total(amount: Amount): RawBuilder<number> {
  return sql`CAST(SUM(${amount}) AS BIGINT)`
}

export function plus(...amounts: (Amount | number)[]): RawBuilder<number> {
  return sql`(${sql.join(amounts, sql` + `)})`
}

/** Null in place of empty text. */
export function orNull<Text extends string>(text: Expression<Text>): RawBuilder<Exclude<Text, ''> | null> {
  return sql`NULLIF(${text}, '')`
}

export const coalesce = eb.fn.coalesce

/** A constant in place of null. */
export function orElse<Value>(
  value: Expression<Value>,
  other: NoInfer<NonNullable<Value>>,
): RawBuilder<NonNullable<Value>> {
  return sql`COALESCE(${value}, ${sql.lit(other)})`
}

export type Columns<Values> = { [Name in keyof Values]: Expression<Values[Name]> }

/** Runs a query of sums, grouped by those of `columns` that `by` names. */
export function rowsBy<Values, By extends keyof Values & string, From, Table extends keyof From, Sums>(
  query: SelectQueryBuilder<From, Table, Sums>,
  columns: Columns<Values>,
  by: readonly By[],
): Promise<(Pick<Values, By> & Sums)[]> {
  const keyed = query.select(by.map((name) => sql`${columns[name]}`.as(name)))
  const grouped = by.length > 0 ? keyed.groupBy(by.map((name) => columns[name])) : keyed
  return grouped.execute() as Promise<(Pick<Values, By> & Sums)[]>
}

// Hints to the planners. None changes a result.

/**
 * `IN`, by looking each value up in an index. PostgreSQL cannot foresee how rare they are, and would read the table,
 * which at 50,000 runs takes the coverage screen over five seconds.
 */
export function lookedUpIn(db: Store, column: Amount, values: Expression<unknown>): Condition {
  if (values === NO_VALUES) return sql`false`
  return db.dialect === 'sqlite' ? sql`${column} IN ${values}` : sql`${column} = ANY (ARRAY${values})`
}

/** The same condition, tested on each row that is read. Inside a CASE it cannot tempt the planner to an index or a join. */
export function rowByRow(condition: Condition): Condition {
  return sql`CASE WHEN ${condition} THEN true ELSE false END`
}

/** The same column, kept from its index where another is far narrower. */
export function unindexed(column: Expression<number>): RawBuilder<number> {
  return sql`${column} + 0`
}

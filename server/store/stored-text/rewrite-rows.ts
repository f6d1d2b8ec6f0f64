import { sql } from 'kysely'
import { mapRecordTexts, type TextMap } from '@/core/masking/map-texts'
import type { Store } from '../database/database'
import { allOf, type Condition } from '../database/expressions'
import { TEXT_COLUMNS, type TextColumns } from './columns'

export type TextRow = Record<string, unknown>

export interface RowChange<Each = TextRow> {
  before: Each
  after: Each
}

export function columnsOf(table: string): TextColumns {
  return TEXT_COLUMNS[table] as TextColumns
}

export function changedColumns({ before, after }: RowChange): string[] {
  return Object.keys(before).filter((column) => before[column] !== after[column])
}

function rewriteRecord(json: string, map: TextMap): string {
  let record: unknown
  try {
    record = JSON.parse(json)
  } catch {
    // A bookmark is whatever its importer sent.
    return map(json)
  }
  const rewritten = JSON.stringify(mapRecordTexts(record, map))
  return rewritten === JSON.stringify(record) ? json : rewritten
}

/** A copy of a row, with its columns of plain text and its records rewritten. */
export function rewriteColumns<Each extends TextRow>(table: string, row: Each, map: TextMap): Each {
  const { text = [], records = [] } = columnsOf(table)
  const after: TextRow = { ...row }
  for (const column of text) after[column] &&= map(after[column] as string)
  for (const column of records) after[column] &&= rewriteRecord(after[column] as string, map)
  return after as Each
}

function equalTo(row: TextRow, columns: string[]): Condition[] {
  return columns.map((column) => sql`${sql.id(column)} = ${row[column]}`)
}

async function keepUnique(tx: Store, table: string, change: RowChange): Promise<void> {
  const changed = changedColumns(change)
  for (const group of columnsOf(table).unique ?? []) {
    if (!group.some((column) => changed.includes(column))) continue
    const column = group.at(-1) as string
    const wanted = change.after[column]
    const isTaken = async (): Promise<boolean> =>
      (await tx.rows(sql`SELECT 1 AS "found" FROM ${sql.id(table)} WHERE ${allOf(equalTo(change.after, group))}`))
        .length > 0
    for (let copy = 2; await isTaken(); copy++) change.after[column] = `${wanted} (${copy})`
  }
}

export async function updateRows(tx: Store, table: string, changes: readonly RowChange[]): Promise<void> {
  for (const change of changes) {
    await keepUnique(tx, table, change)
    await tx.rows(sql`
      UPDATE ${sql.id(table)} SET ${sql.join(equalTo(change.after, changedColumns(change)))}
      WHERE ${allOf(equalTo(change.before, columnsOf(table).key))}`)
  }
}

import { stringify } from 'csv-stringify/sync'
import type { FlatRow } from './columns'

export const CSV_TYPE = 'text/csv; charset=utf-8'

const OPTIONS = {
  record_delimiter: 'windows',
  escape_formulas: true,
  // Spreadsheets end a row at a bare line break, and in many locales they split on semicolons and tabs too.
  quoted_match: /[\r\n;\t]/,
  cast: { boolean: String },
} as const

/** Without the byte order mark, Excel reads UTF-8 in the system's code page. */
export function csvHeader(columns: readonly string[]): string {
  return stringify([columns], { ...OPTIONS, bom: true })
}

export function csvRows(columns: readonly string[], rows: readonly FlatRow[]): string {
  return stringify(
    rows.map((row) => columns.map((column) => row[column])),
    OPTIONS,
  )
}

import sql, { type Sql } from 'sql-template-tag'
import type { RunDetail } from '@/domain/run'
import type { Store } from '../database/database'
import { type InputPlace, type StoredInput, withInputs } from '../inputs/load-inputs'
import { NEWEST_FIRST, RUN_COLUMNS, RUN_JOINS } from './runs'

type Row = Omit<RunDetail, keyof StoredInput | 'notes' | 'extra'> &
  InputPlace & {
    notes: string | null
    extra: string | null
  }

/** Whole runs, newest first, that meet a condition on a "Run" named `r`. */
export async function runDetails(db: Store, where: Sql): Promise<RunDetail[]> {
  const rows = await db.rows<Row>(sql`
    SELECT ${RUN_COLUMNS}, h."command", r."exitCode", r."stdout", r."stderr", r."injectedChars", r."notes", r."extra",
      r."packId", r."packLine"
    FROM "Run" r ${RUN_JOINS}
    WHERE ${where} ${NEWEST_FIRST}`)
  return (await withInputs(db, rows)).map(({ notes, extra, ...run }) => ({
    ...run,
    notes: JSON.parse(notes ?? '[]'),
    extra: JSON.parse(extra ?? '{}'),
  }))
}

export async function findRun(db: Store, id: string): Promise<RunDetail | undefined> {
  return id.includes('\0') ? undefined : (await runDetails(db, sql`r."id" = ${id}`))[0]
}

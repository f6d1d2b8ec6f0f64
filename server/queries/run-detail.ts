import sql, { type Sql } from 'sql-template-tag'
import type { RunDetail } from '@/domain/run'
import type { Store } from '../database/database'
import { unpackInput } from '../ingest/input-codec'
import { RUN_COLUMNS, RUN_JOINS } from './runs'

type Row = Omit<RunDetail, 'input' | 'notes' | 'extra'> & {
  body: Uint8Array | null
  notes: string | null
  extra: string | null
}

/** Whole runs, newest first, that meet a condition on a "Run" named `r`. */
export async function runDetails(db: Store, where: Sql): Promise<RunDetail[]> {
  const rows = await db.rows<Row>(sql`
    SELECT ${RUN_COLUMNS}, h."command", r."exitCode", r."stdout", r."stderr", r."injectedChars", r."notes", r."extra",
      i."body", i."masked", i."trimmed"
    FROM "Run" r ${RUN_JOINS} JOIN "Input" i ON i."id" = r."inputId"
    WHERE ${where} ORDER BY r."startedAt" DESC, r."seq" DESC`)
  return rows.map(({ body, notes, extra, ...run }) => ({
    ...run,
    input: body && unpackInput(body),
    notes: JSON.parse(notes ?? '[]'),
    extra: JSON.parse(extra ?? '{}'),
  }))
}

export async function findRun(db: Store, id: string): Promise<RunDetail | undefined> {
  return id.includes('\0') ? undefined : (await runDetails(db, sql`r."id" = ${id}`))[0]
}

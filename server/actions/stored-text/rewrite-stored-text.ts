import { setImmediate } from 'node:timers/promises'
import { sql } from 'kysely'
import { MASKING_EDITION } from '@/core/masking/edition'
import { maskText } from '@/core/masking/mask'
import { sanitizeTexts } from '@/core/masking/sanitize'
import { sanitizeCall } from '@/core/masking/transcript-excerpt'
import type { Database, Store } from '@/server/store/database/database'
import { erase, scrubErased } from '@/server/store/database/scrub'
import { readSetting, writeSetting } from '@/server/store/database/settings'
import { TEXT_COLUMNS } from '@/server/store/stored-text/columns'
import { columnsOf, type TextRow } from '@/server/store/stored-text/rewrite-rows'
import type { Rewrite } from './rewrite'
import { type Rewriter, rewriterOf } from './rewriters'

/** How many rows change, for each table in which any do. */
export type RowCounts = Record<string, number>

/** Where a page begins: after this key of this table. */
interface Cursor {
  table: string
  after: unknown[] | null
}

interface Page {
  cursor: Cursor
  rewriter: Rewriter
  changed: number
}

const NOTE_CURSOR_EVERY_PAGES = 200

function readPage(db: Store, { table, after }: Cursor, limit: number): Promise<TextRow[]> {
  const key = sql.join(columnsOf(table).key.map(sql.ref))
  const where = after ? sql`(${key}) > (${sql.join(after)})` : sql`true`
  return db.rows(sql`SELECT * FROM ${sql.id(table)} WHERE ${where} ORDER BY ${key} LIMIT ${limit}`)
}

/** Reads every page from `start` on, holding no lock. Requests are answered between pages. */
async function* pages(db: Store, rewrite: Rewrite, start?: Cursor): AsyncGenerator<Page> {
  const tables = Object.keys(TEXT_COLUMNS)
  for (const table of tables.slice(Math.max(0, tables.indexOf(start?.table ?? '')))) {
    const rewriter = rewriterOf(table)
    let cursor = table === start?.table ? start : { table, after: null }
    while (rewriter) {
      const rows = await readPage(db, cursor, rewriter.pageRows)
      yield { cursor, rewriter, changed: (await rewriter.changes(db, rows, rewrite)).length }
      const last = rows[rewriter.pageRows - 1]
      if (!last) break
      cursor = { table, after: columnsOf(table).key.map((column) => last[column]) }
      await setImmediate()
    }
  }
}

async function count(found: AsyncIterable<Page>, each?: (page: Page) => Promise<void>): Promise<RowCounts> {
  const counts: RowCounts = {}
  for await (const page of found) {
    await each?.(page)
    if (page.changed > 0) counts[page.cursor.table] = (counts[page.cursor.table] ?? 0) + page.changed
  }
  return counts
}

async function rewritePage(db: Database, { cursor, rewriter, changed }: Page, rewrite: Rewrite): Promise<void> {
  if (changed === 0) return
  await erase(db, async (tx) => {
    // The rows may have changed since they were read.
    const changes = await rewriter.changes(tx, await readPage(tx, cursor, rewriter.pageRows), rewrite)
    if (changes.length > 0) await rewriter.save(tx, changes)
  })
}

/** What `rewriteStoredText` would change. */
export function previewRewrite(db: Store, rewrite: Rewrite): Promise<RowCounts> {
  return count(pages(db, rewrite))
}

/**
 * Rewrites every stored text, a page to a transaction, with all that is worked out from it. The old bytes stay in the
 * database's files until `scrubErased`.
 */
export function rewriteStoredText(db: Database, rewrite: Rewrite): Promise<RowCounts> {
  return count(pages(db, rewrite), (page) => rewritePage(db, page, rewrite))
}

/** Rewrites and scrubs once in a database's life. Cut short, it goes on under the same name from near where it was. */
export async function rewriteStoredTextOnce(db: Database, name: string, rewrite: Rewrite): Promise<RowCounts> {
  const setting = `rewrite:${name}`
  const progress: Cursor | 'done' | null = JSON.parse((await readSetting(db, setting)) ?? 'null')
  if (progress === 'done') return {}
  const note = (reached: Cursor | 'done') => db.write((tx) => writeSetting(tx, setting, JSON.stringify(reached)))
  let seen = 0
  const counts = await count(pages(db, rewrite, progress ?? undefined), async (page) => {
    if (++seen % NOTE_CURSOR_EVERY_PAGES === 0) await note(page.cursor)
    await rewritePage(db, page, rewrite)
  })
  await scrubErased(db)
  await note('done')
  return counts
}

const MASKING: Rewrite = {
  text: maskText,
  run: sanitizeTexts,
  entry: sanitizeCall,
}

/** Brings what an earlier release stored up to this one's masking. Once that is done, it reads one setting. */
export async function maskAgain(db: Database): Promise<void> {
  await rewriteStoredTextOnce(db, `masking-${MASKING_EDITION}`, MASKING)
}

import sql from 'sql-template-tag'
import { storableText } from '@/hooks-client/protocol/sanitize-value'
import type { TranscriptBatch } from '@/hooks-client/protocol/transcript'
import { insertRows, listOf } from '../database/bulk'
import type { Store } from '../database/database'

export async function storeBookmarks(tx: Store, bookmarks: TranscriptBatch['bookmarks']): Promise<void> {
  const latest = new Map(bookmarks.map(({ file, value }) => [storableText(file), storableText(value)]))
  const rows = [...latest].map(([file, value]) => ({ file, value }))
  await insertRows(tx, 'Bookmark', rows, { tail: sql`ON CONFLICT ("file") DO UPDATE SET "value" = excluded."value"` })
}

export async function findBookmarks(db: Store, files: string[]): Promise<Record<string, string>> {
  const rows = await db.rows<{ file: string; value: string }>(sql`
    SELECT "file", "value" FROM "Bookmark" WHERE "file" IN ${listOf(db, files.map(storableText))}`)
  return Object.fromEntries(rows.map(({ file, value }) => [file, value]))
}

import { storableText } from '@/core/masking/sanitize-value'
import type { TranscriptBatch } from '@/core/wire/transcript'
import type { Store } from '@/server/store/database/database'
import { lookUp } from '@/server/store/database/expressions'
import { replacing, upsertRows } from '@/server/store/database/insert'

export async function storeBookmarks(tx: Store, bookmarks: TranscriptBatch['bookmarks']): Promise<void> {
  const latest = new Map(bookmarks.map(({ file, value }) => [storableText(file), storableText(value)]))
  const rows = [...latest].map(([file, value]) => ({ file, value }))
  await upsertRows(tx, 'Bookmark', rows, ['file'], replacing('Bookmark', 'value'))
}

export async function findBookmarks(db: Store, files: string[]): Promise<Record<string, string>> {
  const rows = await lookUp(db, 'Bookmark', 'file', files.map(storableText), 'value')
  return Object.fromEntries(rows.map(({ file, value }) => [file, value]))
}

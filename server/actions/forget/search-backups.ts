import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import { sql } from 'kysely'
import { eraserOf } from '@/core/masking/erase'
import { mapTexts } from '@/core/masking/map-texts'
import { unpackLines } from '@/core/packs/codec'
import type { ForgetReply } from '@/domain/forget'
import { backupFolder } from '@/server/store/backup/back-up'
import { tablesOf } from '@/server/store/backup/copy-tables'
import { knownBackups } from '@/server/store/backup/known-backups'
import { type Connection, withConnection } from '@/server/store/database/connection'
import type { Store } from '@/server/store/database/database'
import { databaseFile } from '@/server/store/database/scrub'
import type { ForgetTarget } from './target'

/** Whether a backup, which may be of any release, holds something. */
export type Search = (backup: Connection) => Promise<boolean>

export function searchForTarget({ kind, key }: ForgetTarget): Search {
  const table = sql.id(kind === 'repo' ? 'Repo' : 'Session')
  return async (backup) => (await backup.rows(sql`SELECT 1 FROM ${table} WHERE "key" = ${key}`)).length > 0
}

export function searchForText(text: string): Search {
  const erase = eraserOf(text)
  const holds = (cell: unknown): boolean => typeof cell === 'string' && erase(cell) !== cell
  const lineHolds = (json: string): boolean => json !== '' && JSON.stringify(mapTexts(JSON.parse(json), erase)) !== json
  const packHolds = (body: unknown): boolean =>
    body !== null && unpackLines(Buffer.from(body as ArrayBuffer)).some(lineHolds)
  return async (backup) => {
    let isFound = false
    for (const { name, bytes } of await tablesOf(backup)) {
      // A read that is left half done keeps the file open, so each table is read to its end.
      for await (const rows of backup.batches<Record<string, unknown>>(`SELECT * FROM "${name}"`)) {
        isFound ||= rows.some((row) => Object.values(row).some(holds) || bytes.some((column) => packHolds(row[column])))
      }
      if (isFound) break
    }
    return isFound
  }
}

/** Null where it cannot be told. What `restore` set aside was never compacted, so it may hold more than its rows do. */
async function holding(path: string, search: Search | null): Promise<boolean | null> {
  if (!search || !existsSync(path) || basename(path).startsWith('before-restore')) return null
  return withConnection({ dialect: 'sqlite', path }, search).catch(() => null)
}

export async function searchBackups(db: Store, search: Search | null): Promise<ForgetReply['backups']> {
  const found: ForgetReply['backups'] = []
  for (const path of knownBackups(backupFolder(await databaseFile(db)))) {
    const holds = await holding(path, search)
    if (holds !== false) found.push({ path, isCertain: holds === true })
  }
  return found
}

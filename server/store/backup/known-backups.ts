import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { uniq } from 'es-toolkit'

const listPath = (folder: string): string => `${folder}-elsewhere`

/** Notes a backup that was put outside the backups' folder, so that `forget` can name it. */
export function noteBackup(folder: string, path: string): void {
  if (dirname(path) === folder && path.endsWith('.db')) return
  mkdirSync(dirname(folder), { recursive: true, mode: 0o700 })
  appendFileSync(listPath(folder), `${path}\n`, { mode: 0o600 })
}

/** The backups in the folder, and those noted elsewhere. One whose own folder is gone may be on a disk that is away. */
export function knownBackups(folder: string): string[] {
  const inside = (existsSync(folder) ? readdirSync(folder) : []).filter((name) => name.endsWith('.db'))
  const noted = existsSync(listPath(folder)) ? readFileSync(listPath(folder), 'utf8').split('\n').filter(Boolean) : []
  return uniq([
    ...inside.sort().map((name) => join(folder, name)),
    ...noted.filter((path) => existsSync(path) || !existsSync(dirname(path))),
  ])
}

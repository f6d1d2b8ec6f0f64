import { statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { automaticBackupPath, backUp, backupName } from '@/server/store/backup/back-up'
import { noteBackup } from '@/server/store/backup/known-backups'
import { restore } from '@/server/store/backup/restore'
import { describeLocation, explainFailure, type Location, locateDatabase } from '@/server/store/database/location'
import { databaseUrl } from '../database-url'
import { say } from '../terminal'

function backupPath(location: Location, asked: string | undefined): string {
  if (asked === undefined) return automaticBackupPath(location, 'gatewatch')
  const isFolder = asked.endsWith('/') || statSync(asked, { throwIfNoEntry: false })?.isDirectory()
  return resolve(isFolder ? join(asked, backupName('gatewatch')) : asked)
}

export async function backupCommand(asked?: string): Promise<void> {
  const location = locateDatabase(databaseUrl())
  const path = backupPath(location, asked)
  await backUp(location, path).catch(explainFailure(location, 'backed up'))
  noteBackup(dirname(automaticBackupPath(location, '')), path)
  say(`Backed up ${describeLocation(location)} to ${path}`)
}

export async function restoreCommand(file: string): Promise<void> {
  process.umask(0o077)
  const location = locateDatabase(databaseUrl())
  const aside = await restore(resolve(file), location).catch(explainFailure(location, 'restored'))
  say(`Restored ${file} into ${describeLocation(location)}`)
  if (aside) say(`What was there before is in ${aside}`)
}

import type { Store } from '../database/database'
import { readSetting, writeSetting } from '../database/settings'

const SETTING = 'importProgress'

export function noteImportProgress(tx: Store, share: number | undefined): Promise<void> {
  return writeSetting(tx, SETTING, JSON.stringify(share ?? null))
}

/** How much of its import the last sender of transcripts had sent. Null where it had finished, or did not say. */
export async function importProgress(db: Store): Promise<number | null> {
  return JSON.parse((await readSetting(db, SETTING)) ?? 'null')
}

import { rebuildRollups } from '../rollups/rebuild'
import { connectDatabase } from './connect'
import type { Database } from './database'
import { locateDatabase } from './location'
import { migrate } from './migrate'
import { readSetting, writeSetting } from './settings'

/** Opens a database, brought up to this release and counted in this time zone. */
export async function openDatabase(url: string, zone: string): Promise<Database> {
  const location = locateDatabase(url)
  const backup = await migrate(location)
  if (backup) console.error(`The database was upgraded. A backup from before that is at ${backup}.`)
  const db = await connectDatabase(location, zone)
  if ((await readSetting(db, 'zone')) !== zone) {
    await db.write(async (tx) => {
      await rebuildRollups(tx)
      await writeSetting(tx, 'zone', zone)
    })
  }
  return db
}

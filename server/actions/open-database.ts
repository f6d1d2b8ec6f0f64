import { rebuildRollups } from '@/server/ingest/rebuild-rollups'
import { migrate } from '@/server/store/backup/upgrade'
import type { Database } from '@/server/store/database/database'
import { locateDatabase } from '@/server/store/database/location'
import { connectDatabase } from '@/server/store/database/prisma-database'
import { readSetting, writeSetting } from '@/server/store/database/settings'
import type { ReadElsewhere } from '@/server/store/database/sqlite-reader'
import { lacksStints, rebuildStints } from '@/server/store/runs/stints'
import { adoptFindingHistory } from './findings/adopt-history'

/** Opens a database, brought up to this release and counted in this time zone. */
export async function openDatabase(url: string, zone: string, elsewhere?: ReadElsewhere): Promise<Database> {
  const location = locateDatabase(url)
  const backup = await migrate(location)
  if (backup) console.error(`The database was upgraded. A backup from before that is at ${backup}.`)
  const db = await connectDatabase(location, zone, elsewhere)
  if ((await readSetting(db, 'zone')) !== zone) {
    await db.write(async (tx) => {
      await rebuildRollups(tx)
      await writeSetting(tx, 'zone', zone)
    })
  }
  if (await lacksStints(db)) await db.write(rebuildStints)
  await adoptFindingHistory(db, Date.now())
  return db
}

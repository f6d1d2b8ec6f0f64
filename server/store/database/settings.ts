import type { Store } from './database'
import { replacing } from './insert'

export async function readSetting(db: Store, key: string): Promise<string | null> {
  const row = await db.sql.selectFrom('Setting').select('value').where('key', '=', key).executeTakeFirst()
  return row?.value ?? null
}

export async function writeSetting(tx: Store, key: string, value: string): Promise<void> {
  await tx.sql
    .insertInto('Setting')
    .values({ key, value })
    .onConflict((row) => row.column('key').doUpdateSet(replacing('Setting', 'value')))
    .execute()
}

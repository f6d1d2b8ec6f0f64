import sql from 'sql-template-tag'
import type { Store } from './database'

export async function readSetting(db: Store, key: string): Promise<string | null> {
  const [row] = await db.rows<{ value: string }>(sql`SELECT "value" FROM "Setting" WHERE "key" = ${key}`)
  return row?.value ?? null
}

export async function writeSetting(tx: Store, key: string, value: string): Promise<void> {
  await tx.execute(sql`
    INSERT INTO "Setting" ("key", "value") VALUES (${key}, ${value})
    ON CONFLICT ("key") DO UPDATE SET "value" = excluded."value"`)
}

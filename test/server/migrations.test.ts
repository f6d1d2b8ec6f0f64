import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readSchema } from '@/scripts/build/schema'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { backUp } from '@/server/store/backup/back-up'
import { migrate } from '@/server/store/backup/upgrade'
import { withConnection } from '@/server/store/database/connection'
import { locateDatabase } from '@/server/store/database/location'
import { MIGRATIONS_DIR } from '@/server/store/database/migrations'
import { scratchDatabaseUrl, testDatabase } from '../support/database'
import { manyRuns } from '../support/runs'
import { scratchDir, scratchHome, writeFiles } from '../support/scratch'
import { storedRows } from '../support/stored-rows'

const ADD_COLUMN = 'ALTER TABLE "Run" ADD COLUMN "later" INTEGER'

/** The migrations of a release that has one more than this one. */
function nextRelease(script: string) {
  const dir = scratchDir('migrations')
  cpSync(MIGRATIONS_DIR, dir, { recursive: true })
  return writeFiles(dir, { 'sqlite/9999-later.sql': script, 'postgresql/9999-later.sql': script })
}

async function usedDatabase() {
  const url = await scratchDatabaseUrl()
  await ingestRuns(await testDatabase({ url }), manyRuns(3))
  return { url, location: locateDatabase(url), before: await storedRows(url) }
}

test('the migrations are up to date with the schema', () => {
  expect(readFileSync(join(MIGRATIONS_DIR, 'migrated.prisma'), 'utf8'), 'run `npm run migration -- NAME`').toBe(
    readSchema(),
  )
})

test('a migration is preceded by a backup, and a start with nothing to migrate makes none', async () => {
  const { url, location, before } = await usedDatabase()
  const dir = nextRelease(ADD_COLUMN)
  const backup = await migrate(location, { dir })
  expect(await storedRows(backup as string)).toEqual(before)
  expect((await storedRows(url)).Run?.[0]).toContain('"later"')
  expect(await migrate(location, { dir })).toBeNull()
  expect(await migrate(locateDatabase(await scratchDatabaseUrl()))).toBeNull()
})

test('a migration that fails changes nothing', async () => {
  const { url, location, before } = await usedDatabase()
  await expect(migrate(location, { dir: nextRelease(`${ADD_COLUMN}; DROP TABLE "Absent"`) })).rejects.toThrow('Absent')
  expect(await storedRows(url)).toEqual(before)
})

test('a database or a backup from a newer release is refused untouched', async () => {
  const { url, location } = await usedDatabase()
  const dir = nextRelease(ADD_COLUMN)
  await migrate(location, { dir })
  const file = join(scratchDir(), 'newer.db')
  await backUp(location, file, dir)
  const [rows, bytes] = [await storedRows(url), readFileSync(file)]

  const { gatewatch } = scratchHome()
  const refusal = { code: 1, stdout: '', stderr: expect.stringMatching(/^gatewatch: .*newer Gatewatch.*\n$/) }
  for (const GATEWATCH_DATABASE_URL of [url, file]) {
    expect(await gatewatch(['--port', '0'], { env: { GATEWATCH_DATABASE_URL } })).toEqual(refusal)
  }
  expect(await gatewatch(['restore', file])).toEqual(refusal)
  expect(await storedRows(url)).toEqual(rows)
  expect(readFileSync(file).equals(bytes)).toBe(true)
})

test('another program’s SQLite file is refused', async () => {
  const location = locateDatabase(join(scratchDir(), 'shop.db'))
  await withConnection(location, (db) => db.run('CREATE TABLE orders (id INTEGER)'))
  await expect(migrate(location)).rejects.toThrow('another program’s database')
})

import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { version } from '@/package.json'
import { readFacts } from '@/scripts/fixture/facts'
import { replaceRows } from '@/server/store/backup/restore'
import { withConnection } from '@/server/store/database/connection'
import { type Location, locateDatabase } from '@/server/store/database/location'
import { appliedMigrations, applyMigrations } from '@/server/store/database/migrations'
import { PAGES } from '../support/addresses'
import { POSTGRES, provideDatabase } from '../support/postgres'
import { aRun } from '../support/runs'
import { PROJECT_ROOT, scratchHome } from '../support/scratch'
import { startServer } from '../support/server'
import { databaseOf } from '../support/stored-rows'

const FIXTURES = join(PROJECT_ROOT, 'test', 'fixtures', 'databases')
const RELEASES = globSync('*.db.gz', { cwd: FIXTURES }).map((file) => file.replace('.db.gz', ''))

/** Gives PostgreSQL the tables and rows that it had in that release, so that its own migrations are the ones tried. */
function copyUnmigrated(path: string, target: Location) {
  return withConnection({ dialect: 'sqlite', path }, (source) =>
    withConnection(target, async (postgres) => {
      await applyMigrations(postgres, (await appliedMigrations(source)) ?? [])
      await replaceRows(source, postgres)
    }),
  )
}

test('this release has left a database for later ones to open', () => {
  expect(existsSync(join(FIXTURES, `${version}.db.gz`)), 'run `npm run fixture`').toBe(true)
})

test.each(RELEASES)('a database made by %s opens, says what it said then, and takes new runs', async (release) => {
  const home = scratchHome({ GATEWATCH_KEEP_INPUTS_DAYS: 'forever' })
  const file = join(home.home, 'old.db')
  writeFileSync(file, gunzipSync(readFileSync(join(FIXTURES, `${release}.db.gz`))))
  await provideDatabase(home)
  if (POSTGRES) await copyUnmigrated(file, locateDatabase(databaseOf(home)))
  const server = await startServer({ home, env: POSTGRES ? {} : { GATEWATCH_DATABASE_URL: file } })

  const said = JSON.parse(readFileSync(join(FIXTURES, `${release}.json`), 'utf8'))
  expect(await readFacts(server.api)).toEqual({ periods: [], ...said })
  expect(await server.api('/api/v1/runs', { runs: [aRun()] })).toMatchObject({ accepted: 1 })
  for (const page of PAGES) expect((await server.request(page)).status, page).toBeLessThan(500)
  expect(server.output()).not.toMatch(/error|failed/i)
})

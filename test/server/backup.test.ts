import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { beforeAll, expect, test } from 'vitest'
import { sendSampleHistory } from '@/scripts/fixture/sample-history'
import { runDetails } from '@/server/read/runs/run-detail'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'
import { testDatabase } from '../support/database'
import { POSTGRES, provideDatabase } from '../support/postgres'
import { aRun, manyRuns } from '../support/runs'
import { PROJECT_ROOT, type ScratchHome, scratchDir, scratchHome } from '../support/scratch'
import { startServer } from '../support/server'
import { databaseOf, storedRows } from '../support/stored-rows'

// Under `npm run test:postgres`, a backup moves data from PostgreSQL into a SQLite file, and a restore moves it back.

const folder = scratchDir("Zoë’s 'backups'")
const backup = join(folder, 'original.db')
let original: { rows: Record<string, string[]>; gates: unknown }

async function emptyHome() {
  const home = scratchHome()
  await provideDatabase(home)
  return home
}

/** A home whose database holds one run, with its server stopped. */
async function usedHome() {
  const server = await startServer()
  await server.api('/api/v1/runs', { runs: [aRun()] })
  await server.stop()
  return server.home
}

const restore = (home: ScratchHome, file: string) => home.gatewatch(['restore', file])

beforeAll(async () => {
  const server = await startServer()
  await sendSampleHistory(server.api, Date.now())
  await server.home.gatewatch(['import', join(PROJECT_ROOT, 'test', 'fixtures', 'transcripts')])
  // More rows than are copied at a time.
  await server.api('/api/v1/runs', { runs: manyRuns(1000) })
  const gates = await server.api('/api/v1/gates')
  await server.stop()
  expect(await server.home.gatewatch(['backup', backup])).toMatchObject({ code: 0, stderr: '' })
  original = { rows: await storedRows(databaseOf(server.home)), gates }
})

test('a backup is one private file, and restoring it brings back every row of every table', async () => {
  expect(readdirSync(folder)).toEqual(['original.db'])
  expect(statSync(backup).mode & 0o777).toBe(0o600)
  const home = await usedHome()
  const replaced = await storedRows(databaseOf(home))

  const { stdout } = await restore(home, backup)
  expect(await storedRows(databaseOf(home))).toEqual(original.rows)
  expect(await storedRows(/before is in (.*)/.exec(stdout)?.[1] as string)).toEqual(replaced)

  const server = await startServer({ home })
  expect(await server.api('/api/v1/gates')).toEqual(original.gates)
  const run = aRun({ command: 'brand-new.sh', repo: 'brand-new' })
  expect(await server.api('/api/v1/runs', { runs: [run] })).toMatchObject({ accepted: 1 })
})

test('a backup taken during ingest is of one instant, and a restore waits for the server to stop', async () => {
  const server = await startServer()
  const send = () => server.api('/api/v1/runs', { runs: manyRuns(100) })
  await send()
  let done = false
  const backingUp = server.home.gatewatch(['backup']).finally(() => {
    done = true
  })
  while (!done) await send()
  const file = / to (.*)/.exec((await backingUp).stdout)?.[1] as string
  expect(file).toContain(join(server.home.home, '.gatewatch', 'backups'))

  expect(await restore(server.home, file)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^gatewatch: .*Stop .*\n$/),
  })

  const copy = await testDatabase({ url: file })
  const runs = await copy.prisma.run.count()
  expect([runs > 0, runs % 100]).toEqual([true, 0])
  expect(await countRuns(copy, ALL_TIME, [])).toMatchObject([{ runs }])
  expect((await runDetails(copy, sql`true`)).filter(({ input }) => input)).toHaveLength(runs)
})

test('restore takes a SQLite database as a killed server left it', async () => {
  const path = join(scratchDir(), 'gatewatch.db')
  const server = await startServer({ env: { GATEWATCH_DATABASE_URL: path } })
  await server.api('/api/v1/runs', { runs: manyRuns(20) })
  await server.stop()
  const home = await emptyHome()
  expect(await restore(home, path)).toMatchObject({ code: 0 })
  expect((await storedRows(databaseOf(home))).Run).toHaveLength(20)
})

test('a file that is not a whole backup is refused, and the database is left alone', async () => {
  const home = await usedHome()
  const before = await storedRows(databaseOf(home))
  const bytes = readFileSync(backup)
  const files = {
    empty: '',
    text: 'This is not a database, however long it goes on.'.repeat(20),
    cut: bytes.subarray(0, bytes.length / 2),
    damaged: Buffer.from(bytes).fill(7, bytes.length / 2),
  }
  for (const [name, content] of Object.entries(files)) writeFileSync(join(home.home, name), content)
  for (const name of [...Object.keys(files), 'missing']) {
    expect(await restore(home, name)).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(`^gatewatch: .*/${name}\\b.*\n$`),
    })
  }
  expect(await storedRows(databaseOf(home))).toEqual(before)
})

test.skipIf(POSTGRES)('restore replaces a database that is damaged', async () => {
  const home = await usedHome()
  writeFileSync(databaseOf(home), 'damaged')
  expect(await restore(home, backup)).toMatchObject({ code: 0 })
  expect((await storedRows(databaseOf(home))).Run).toEqual(original.rows.Run)
})

test('backup overwrites nothing, and makes no backup of nothing', async () => {
  const home = await emptyHome()
  expect((await home.gatewatch(['backup', backup])).stderr).toContain('exists already')
  expect((await home.gatewatch(['backup', 'new.db'])).stderr).toContain('There is no Gatewatch database at')
  expect(existsSync(join(home.home, 'new.db'))).toBe(false)
})

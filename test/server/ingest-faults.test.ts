import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { sumBy } from 'es-toolkit'
import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { clockObjection } from '@/domain/days'
import { readLosses } from '@/hooks-client/spool/losses'
import { rejectedPath, setAside } from '@/hooks-client/spool/rejected'
import { IngestHealth, tryWriting } from '@/server/edges/workers/ingest-health'
import { createPool } from '@/server/edges/workers/pool'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { withConnection } from '@/server/store/database/connection'
import { locateDatabase } from '@/server/store/database/location'
import { scratchDatabaseUrl, testDatabase } from '../support/database'
import { POSTGRES } from '../support/postgres'
import { aRun, DAY, manyRuns } from '../support/runs'
import { scratchDir, scratchHome, writeFiles } from '../support/scratch'
import { startServer } from '../support/server'
import { tappedHome, writeCapture } from '../support/tap'
import { conversation } from '../support/transcript-lines'

const post = (server, body) => server.request('/api/v1/runs', { method: 'POST', body })
const batch = (count) => JSON.stringify({ runs: manyRuns(count) })
const health = async (server) => (await server.request('/api/health')).status

/** Code that every thread of a started server runs first. */
const preloading = (code) => ({
  NODE_OPTIONS: `--require ${join(writeFiles(scratchDir(), { 'a.cjs': code }), 'a.cjs')}`,
})

test('threads that die fail their own requests, and those that waited go to new ones', async () => {
  const code = `export const run = ({ input }) => (input === 'die' ? process.exit(3) : { reply: input })`
  const script = pathToFileURL(join(writeFiles(scratchDir(), { 'tasks.mjs': code }), 'tasks.mjs'))
  const pool = createPool(script, { databaseUrl: '', zone: 'UTC' })
  const outcomes = await Promise.all(['die', 'die', 'a', 'die', 'b'].map((input) => pool('runs', input).catch(String)))
  const died = expect.stringContaining('exited')
  expect(outcomes).toEqual([died, died, { reply: 'a' }, died, { reply: 'b' }])
})

test('a thread that runs out of memory in the midst of a write is replaced, and leaves no lock', async () => {
  const flags = scratchDir()
  // A write draws the new revision just before it commits.
  const env = preloading(`
    const crypto = require('node:crypto'), { randomUUID } = crypto, { existsSync } = require('node:fs')
    if (!require('node:worker_threads').isMainThread) {
      if (existsSync('${flags}/no-start')) throw new Error('No room for a thread')
      crypto.randomUUID = () => {
        for (const heap = []; existsSync('${flags}/no-memory'); ) heap.push(Array(100_000).fill(0.5))
        return randomUUID()
      }
      require('node:module').syncBuiltinESMExports()
    }`)
  const server = await startServer({ env: { NODE_OPTIONS: `${env.NODE_OPTIONS} --max-old-space-size=200` } })
  writeFiles(flags, { 'no-memory': '' })
  for (const reply of await Promise.all([post(server, batch(500)), post(server, batch(500))])) {
    expect([reply.status, (await reply.json()).error]).toEqual([503, expect.stringContaining('out of memory')])
  }

  writeFiles(flags, { 'no-start': '' })
  rmSync(join(flags, 'no-memory'))
  expect((await post(server, batch(500))).status).toBe(500)
  expect((await post(server, batch(1))).status).toBe(200)
  expect(await health(server)).toBe(503)

  rmSync(join(flags, 'no-start'))
  await expect.poll(() => health(server)).toBe(200)
  expect(await (await post(server, batch(500))).json()).toMatchObject({ accepted: 500 })
  expect((await server.api('/api/v1/gates')).gates).toMatchObject([{ runs: 501 }])
})

test('health fails while the database reads but takes no writes, and not for a bad request', async () => {
  const url = await scratchDatabaseUrl()
  const server = await startServer({ home: scratchHome({ GATEWATCH_DATABASE_URL: POSTGRES ? url : `file:${url}` }) })
  expect([(await post(server, '{')).status, await health(server)]).toEqual([400, 200])
  const refuse = POSTGRES
    ? `ALTER TABLE "Setting" ADD CONSTRAINT stuck CHECK (false) NOT VALID`
    : `CREATE TRIGGER stuck BEFORE INSERT ON "Setting" BEGIN SELECT RAISE(ABORT, 'read-only'); END`
  await withConnection(locateDatabase(url), (other) => other.run(refuse))
  expect([(await post(server, batch(1))).status, await health(server)]).toEqual([500, 503])
  const allow = POSTGRES ? `ALTER TABLE "Setting" DROP CONSTRAINT stuck` : 'DROP TRIGGER stuck'
  await withConnection(locateDatabase(url), (other) => other.run(allow))
  await expect.poll(() => health(server)).toBe(200)
})

test.skipIf(POSTGRES)('a full disk, where a few bytes still fit, is not healthy', async () => {
  const db = await testDatabase()
  const ingest = new IngestHealth(() => tryWriting(db))
  await db.write((tx) => tx.rows(sql`PRAGMA max_page_count = 1`))
  await expect(ingest.watch(ingestRuns(db, manyRuns(500)))).rejects.toThrow('full')
  expect(await ingest.works()).toBe(false)
})

test('runs that were set aside for the server’s clock are sent again, and those of a wrong clock here are not', async () => {
  const home = tappedHome({ shipper: true })
  const refused = (startedAt, serverNow) => ({
    reason: `startedAt: ${clockObjection(startedAt, serverNow)}`,
    run: aRun({ startedAt }),
  })
  const now = Date.now()
  setAside([refused(now - DAY, now - 4 * DAY), refused(Date.UTC(2010, 0, 1), now)], now)
  setAside([refused(now - DAY, now - 4 * DAY)], now - 4 * DAY)
  const server = await startServer({ home })
  await expect.poll(async () => (await server.api('/api/v1/runs')).runs).toHaveLength(1)
  await server.stop()
  expect(sumBy(readLosses(), ({ count }) => count)).toBe(2)
  expect(readFileSync(rejectedPath(), 'utf8').split('\n')).toHaveLength(2)
})

test('runs and steps wait while the server’s clock is days slow, status says so, and then all arrive', async () => {
  const flags = writeFiles(scratchDir(), { slow: '' })
  const env = preloading(`
    const { now } = Date, { existsSync } = require('node:fs')
    if (process.env.GATEWATCH_SERVER) Date.now = () => now() - (existsSync('${flags}/slow') ? ${3 * DAY} : 0)`)
  const home = tappedHome({ shipper: true })
  for (let n = 0; n < 20; n++) writeCapture(home.home)
  const talk = conversation()
  talk.prompt('Tidy up.')
  talk.reply('Done.')
  writeFiles(home.home, { '.claude/projects/shop/session.jsonl': talk.text() })
  const server = await startServer({ home, env })

  const status = async () => JSON.parse((await home.gatewatch(['status', '--json'])).stdout)
  const clocks = expect.stringContaining('Check the clocks')
  await expect
    .poll(status)
    .toMatchObject({ flowing: false, problems: [clocks], backlog: { masked: 20 }, transcripts: { failure: clocks } })

  rmSync(join(flags, 'slow'))
  const patience = { timeout: 30_000, interval: 300 }
  await expect.poll(async () => (await server.api('/api/v1/runs')).runs, patience).toHaveLength(20)
  await expect
    .poll(async () => (await server.request(`/sessions/${talk.session}`)).text(), patience)
    .toContain('Tidy up.')
  expect(await status()).toMatchObject({ flowing: true, losses: [], transcripts: { refused: 0 } })
  await server.stop()
})

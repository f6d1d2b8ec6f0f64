import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test, vi } from 'vitest'
import { expireInputs } from '@/server/actions/retention/expire-inputs'
import { maskAgain, rewriteStoredText } from '@/server/actions/stored-text/rewrite-stored-text'
import { allJobs, settleIfEmpty } from '@/server/edges/jobs'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { findRun } from '@/server/read/runs/run-detail'
import { writeSetting } from '@/server/store/database/settings'
import { scratchDatabaseUrl, testDatabase } from '../support/database'
import { POSTGRES } from '../support/postgres'
import { aRun, BLOCK, manyRuns } from '../support/runs'
import { PROJECT_ROOT } from '../support/scratch'
import { placesHolding } from '../support/stored-bytes'
import { storedRows } from '../support/stored-rows'

const SECRET = 'Zq7Planted9X'
/** Ingest would mask the secret, so it is stored beside a harmless flag, which is then exchanged for the telling one. */
const AS_IF_UNMASKED = { text: (text: string) => text.replaceAll('--innocent', '-su') }
const input = () => ({ tool_input: { command: `curl --innocent ann:${SECRET} example.com` } })

test('the server masks stored text again', () => {
  vi.stubEnv('GATEWATCH_SERVER', '{}')
  expect(allJobs().map(({ run }) => run)).toContain(maskAgain)
})

test.each([
  ['a new database is spared the jobs that go over old data', [], 2],
  ['one with a run is left to them', [aRun()], 0],
])('%s', async (_, runs, done) => {
  vi.stubEnv('GATEWATCH_SERVER', '{}')
  const db = await testDatabase()
  await ingestRuns(db, runs)
  await settleIfEmpty(db, allJobs())
  expect(await db.prisma.setting.count({ where: { value: { contains: 'done' } } })).toBe(done)
})

test('a stored secret goes from every table and file while runs keep arriving, and only once', async () => {
  const url = await scratchDatabaseUrl()
  const db = await testDatabase({ url })
  await ingestRuns(db, [aRun({ id: 'expired', input: input() })])
  // As after an upgrade: its subject outlives its input.
  await db.write((tx) => writeSetting(tx, 'keptText:Run', '1'))
  await expireInputs(db, Date.now())
  await ingestRuns(db, [aRun({ id: 'held', ...BLOCK, stderr: `Saw ${SECRET}`, input: input() }), ...manyRuns(700)])
  await rewriteStoredText(db, AS_IF_UNMASKED)
  expect(await findRun(db, 'expired')).toMatchObject({ input: null })
  expect(await placesHolding(url, SECRET)).toEqual(expect.arrayContaining(['Run', 'InputPack']))

  const masking = maskAgain(db)
  const first = await Promise.race([masking, ingestRuns(db, [aRun({ id: 'meanwhile' })])])
  await masking

  expect(first).toMatchObject({ accepted: 1 })
  expect(await placesHolding(url, SECRET)).toEqual([])
  expect(await findRun(db, 'held')).toMatchObject({ reason: 'Saw [masked]', masked: true })
  expect(await findRun(db, 'expired')).toMatchObject({ subject: 'curl -su ann:[masked] example.com' })
  await ingestRuns(db, [aRun({ input: input() })])
  await rewriteStoredText(db, AS_IF_UNMASKED)
  await maskAgain(db)
  expect(await placesHolding(url, SECRET)).toContain('Run')
})

test.skipIf(POSTGRES)('a released database that holds no secret stays as it is', async () => {
  const url = await scratchDatabaseUrl()
  writeFileSync(url, gunzipSync(readFileSync(join(PROJECT_ROOT, 'test', 'fixtures', 'databases', '0.2.0.db.gz'))))
  const db = await testDatabase({ url })
  const { Setting: _, ...before } = await storedRows(url)
  await maskAgain(db)
  expect(await storedRows(url)).toMatchObject(before)
})

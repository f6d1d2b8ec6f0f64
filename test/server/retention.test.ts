import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import sql from 'sql-template-tag'
import { expect, test } from 'vitest'
import { flagRequestSchema } from '@/domain/review/flag'
import type { Database } from '@/server/database/database'
import { raiseFlag } from '@/server/flags/raise-flag'
import { ingestRuns } from '@/server/ingest/ingest-runs'
import { unpackLines } from '@/server/inputs/codec'
import { findRun } from '@/server/queries/run-detail'
import { expireInputs } from '@/server/retention/expire-inputs'
import { parseKeepDays } from '@/server/retention/retention-jobs'
import { scratchDatabaseUrl, testDatabase } from '../support/database'
import { POSTGRES } from '../support/postgres'
import { aRun, BLOCK, DAY, manyRuns, WARN } from '../support/runs'
import { PROJECT_ROOT } from '../support/scratch'
import { startServer } from '../support/server'
import { databaseOf, storedRows } from '../support/stored-rows'

const CUTOFF = Date.now() - 30 * DAY
const OLD = { startedAt: CUTOFF - 1 }
const keptInputs = async (db: Database) =>
  (await db.prisma.inputPack.findMany()).flatMap(({ body }) => (body ? unpackLines(body).filter(Boolean) : [])).length
const flag = (db: Database, fields: object) =>
  raiseFlag(
    db,
    { ...flagRequestSchema.parse({ kind: 'too-loose', reason: 'It let this by.', ...fields }), by: 'owner' },
    Date.now(),
  )

test('only the inputs of old passes expire, and nothing else changes', async () => {
  const url = await scratchDatabaseUrl()
  const db = await testDatabase({ url })
  /** An old run in a turn of its own, unless `input` says otherwise. */
  const old = (id: string, fields = {}, input = {}) =>
    aRun({ id, ...OLD, ...fields, input: { prompt_id: id, ...input } })
  const STOP = { hook_event_name: 'Stop', tool_use_id: undefined, prompt_id: 'stop' }
  const kept = [
    old('recent', { startedAt: CUTOFF }),
    old('block', BLOCK),
    old('the retry after the block', {}, { prompt_id: 'block' }),
    old('warning', WARN),
    old('error', { exitCode: 1 }),
    old('bypass', { notes: [{ bypass: 'A hotfix.' }] }),
    old('flag example', {}, { session_id: undefined }),
    old('flagged session', {}, { session_id: 'flagged' }),
    old('pass beside a block', {}, STOP),
    old('that block', { ...BLOCK, command: 'other.sh' }, STOP),
    old('pass that came again', {}, { prompt_id: 'again', tool_use_id: 'again' }),
    old('again', { startedAt: Date.now() }, { tool_use_id: 'again' }),
  ]
  await ingestRuns(db, JSON.parse(JSON.stringify([old('old pass', { trimmed: true }), ...kept])))
  await flag(db, { runIds: ['flag example'], session: 'flagged' })
  const { InputPack: _, Setting: __, ...before } = await storedRows(url)

  await expireInputs(db, CUTOFF)

  expect(await findRun(db, 'old pass')).toMatchObject({
    verdict: 'pass',
    subject: 'ls',
    input: null,
    trimmed: true,
    masked: false,
  })
  for (const { id, input } of kept) expect((await findRun(db, id))?.input, id).toEqual(input)
  expect(await storedRows(url)).toMatchObject(before)
})

test('a long history is swept whole, a fire that arrives meanwhile keeps its input, and a second sweep writes nothing', async () => {
  const db = await testDatabase()
  const passes = manyRuns(5500, OLD)
  await ingestRuns(db, passes)
  const late = aRun({ ...OLD, ...BLOCK, input: passes[5400]?.input })
  // The fire lands after the runs were marked, and before the first page is swept.
  const write: Database['write'] = async (work) => {
    await ingestRuns(db, [late])
    return db.write(work)
  }
  await expireInputs({ ...db, write }, CUTOFF)
  expect(await keptInputs(db)).toBe(1)
  expect((await findRun(db, late.id))?.input).toEqual(late.input)

  const revision = await db.revision()
  await expireInputs(db, CUTOFF)
  expect(await db.revision()).toBe(revision)
})

test('the copies of old inputs that came from transcripts expire too, and every figure stays', async () => {
  const server = await startServer()
  await server.home.gatewatch(['import', join(PROJECT_ROOT, 'test', 'fixtures', 'transcripts')])
  await server.stop()
  const url = databaseOf(server.home)
  const db = await testDatabase({ url })
  const callsWithInput = () => db.prisma.entry.findMany({ where: { input: { not: null } } })
  const calls = await callsWithInput()
  const { InputPack: _, Setting: __, Entry: ___, ...before } = await storedRows(url)

  await expireInputs(db, 0)
  expect(await callsWithInput()).toHaveLength(calls.length)
  await expireInputs(db, Date.now() + 1000 * DAY)
  const left = await callsWithInput()
  const blocked = (entries: typeof calls) => entries.filter(({ outcome }) => outcome === 'blocked').length
  expect(left.length).toBeLessThan(calls.length)
  expect([blocked(left) > 0, blocked(left)]).toEqual([true, blocked(calls)])
  expect(await storedRows(url)).toMatchObject(before)
})

test.skipIf(POSTGRES)('the space of expired inputs is freed for new runs', async () => {
  const db = await testDatabase()
  await ingestRuns(
    db,
    manyRuns(500, () => ({ ...OLD, input: { hashes: Array.from({ length: 50 }, () => randomUUID()) } })),
  )
  await expireInputs(db, CUTOFF)
  const [free] = await db.rows<{ bytes: number }>(
    sql`SELECT freelist_count * page_size AS bytes FROM pragma_freelist_count, pragma_page_size`,
  )
  expect(free?.bytes).toBeGreaterThan(500 * 50 * 16)
})

test('inputs are kept 30 days unless the owner says otherwise', () => {
  expect([undefined, '', ' 7\r', 'Forever'].map(parseKeepDays)).toEqual([30, 30, 7, null])
  for (const text of ['0', '-1', '1.5', '7d']) expect(() => parseKeepDays(text)).toThrow('whole number of days')
})

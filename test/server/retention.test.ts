import { expect, test } from 'vitest'
import { flagRequestSchema } from '@/domain/review/flag'
import type { Database } from '@/server/database/database'
import { raiseFlag } from '@/server/flags/raise-flag'
import { ingestRuns } from '@/server/ingest/ingest-runs'
import { findRun } from '@/server/queries/run-detail'
import { expireInputs } from '@/server/retention/expire-inputs'
import { parseKeepDays } from '@/server/retention/retention-jobs'
import { scratchDatabaseUrl, testDatabase } from '../support/database'
import { aRun, BLOCK, DAY, manyRuns, WARN } from '../support/runs'
import { storedRows } from '../support/stored-rows'

const CUTOFF = Date.now() - 30 * DAY
const OLD = { startedAt: CUTOFF - 1 }
const keptInputs = (db: Database) => db.prisma.input.count({ where: { body: { not: null } } })
const flag = (db: Database, fields: object) =>
  raiseFlag(
    db,
    { ...flagRequestSchema.parse({ kind: 'too-loose', reason: 'It let this by.', ...fields }), by: 'owner' },
    Date.now(),
  )

test('only the inputs of old passes expire, and nothing else changes', async () => {
  const url = await scratchDatabaseUrl()
  const db = await testDatabase({ url })
  const shared = (name: string) => ({ input: { tool_use_id: name } })
  const kept = [
    aRun({ id: 'recent', startedAt: CUTOFF }),
    aRun({ id: 'block', ...OLD, ...BLOCK }),
    aRun({ id: 'warning', ...OLD, ...WARN }),
    aRun({ id: 'error', ...OLD, exitCode: 1 }),
    aRun({ id: 'bypass', ...OLD, notes: [{ bypass: 'A hotfix.' }] }),
    aRun({ id: 'flag example', ...OLD }),
    aRun({ id: 'flagged session', ...OLD, input: { session_id: 'flagged' } }),
    aRun({ id: 'pass beside a block', ...OLD, ...shared('a') }),
    aRun({ id: 'that block', ...OLD, ...BLOCK, ...shared('a'), command: 'other.sh' }),
    aRun({ id: 'pass that came again', ...OLD, ...shared('b') }),
    aRun({ id: 'again', ...shared('b') }),
  ]
  await ingestRuns(db, [aRun({ id: 'old pass', ...OLD }), ...kept])
  await flag(db, { runIds: ['flag example'], session: 'flagged' })
  const { Input: _, Setting: __, ...before } = await storedRows(url)

  await expireInputs(db, CUTOFF)

  expect(await findRun(db, 'old pass')).toMatchObject({ verdict: 'pass', subject: 'ls', input: null })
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

test('inputs are kept 30 days unless the owner says otherwise', () => {
  expect([undefined, '', ' 7\r', 'Forever'].map(parseKeepDays)).toEqual([30, 30, 7, null])
  for (const text of ['0', '-1', '1.5', '7d']) expect(() => parseKeepDays(text)).toThrow('whole number of days')
})

import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { flagRequestSchema } from '@/domain/flags/flag'
import { labelRequestSchema } from '@/domain/review/label'
import { raiseFlag } from '@/server/actions/flags/raise-flag'
import { openDatabase } from '@/server/actions/open-database'
import { labelFires } from '@/server/actions/review/labels'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listFindings } from '@/server/read/findings/list-findings'
import { OneConnection } from '@/server/store/database/sqlite-connection'
import { forRedraw, rememberAwhile } from '@/server/store/runs/remember-awhile'
import { rememberByGate } from '@/server/store/runs/remember-by-gate'
import { testDatabase, urlOf } from '../support/database'
import { scan, wired } from '../support/inventory'
import { POSTGRES } from '../support/postgres'
import { aRun, BLOCK, HOUR, lastMonth, manyRuns } from '../support/runs'

const NOW = Date.now()

test('only a gate whose runs have changed is worked out again, until the setup changes', async () => {
  const db = await testDatabase()
  const other = await testDatabase({ url: urlOf(db) })
  await ingestRuns(db, [aRun({ command: 'a.sh' }), aRun({ command: 'b.sh' })])
  const asked: unknown[] = []
  const ask = () =>
    rememberByGate(db, ['test'], undefined, async (gateIds) => {
      asked.push(gateIds ?? 'all')
      return [1, 2].map((gateId) => ({ gateId, turn: asked.length }))
    })
  await ask()
  await ingestRuns(other, [aRun({ command: 'b.sh' })])
  expect((await ask()).map(({ turn }) => turn)).toEqual([1, 2])
  await other.write(async () => {}, 'review')
  await ask()
  await other.write(async () => {})
  await ask()
  await ingestRuns(other, [aRun({ command: 'c.sh' })])
  await ask()
  expect(asked).toEqual(['all', [2], 'all', 'all'])
})

test('findings from memory are those that are worked out afresh, after any writes', async () => {
  const step = fc.record({
    act: fc.constantFrom('passes', 'passes', 'blocks', 'blocks', 'errors', 'label', 'flag', 'scan'),
    gate: fc.constantFrom('a', 'b', 'c'),
    repo: fc.constantFrom('shop', 'web'),
    version: fc.constantFrom('one', 'two'),
    hoursAgo: fc.integer({ min: 1, max: 400 }),
  })
  const db = await testDatabase()
  const kinds = new Set<string>()
  for (const { act, gate, repo, version, hoursAgo } of fc.sample(step, { seed: 21, numRuns: 40 })) {
    const outcome = { blocks: BLOCK, errors: { exitCode: 1, stderr: 'Broken.' } }[act as string] ?? {}
    const where = {
      command: `.claude/hooks/${gate}.sh`,
      repo: `/work/${repo}`,
      version,
      startedAt: NOW - hoursAgo * HOUR,
    }
    const runs = manyRuns(25, { ...where, ...(['label', 'flag'].includes(act) ? BLOCK : outcome) })
    if (act === 'scan') await scan(db, repo, [wired(gate, { version })])
    else await ingestRuns(db, runs)
    await listFindings(db, lastMonth(), NOW)
    const runIds = runs.map(({ id }) => id)
    if (act === 'label')
      await labelFires(db, { ...labelRequestSchema.parse({ runIds, label: 'wrong' }), by: 'me' }, NOW)
    if (act === 'flag')
      await raiseFlag(db, { ...flagRequestSchema.parse({ runIds, reason: 'Strict.' }), by: 'me' }, NOW)

    const { memory: _, ...forgetful } = db
    const remembered = await listFindings(db, lastMonth(), NOW)
    expect(remembered).toEqual(await listFindings(forgetful, lastMonth(), NOW))
    for (const { kind } of remembered.open) kinds.add(kind)
  }
  expect([...kinds]).toEqual(expect.arrayContaining(['broken', 'failing']))
})

test('a dear answer trails new runs in a redraw alone, catches up by itself, and never trails the owner', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [aRun()])
  const runs = (store) => rememberAwhile(store, ['runs'], () => sleep(25).then(() => db.prisma.run.count()))
  expect(await runs(db)).toBe(1)
  await ingestRuns(db, [aRun()])
  expect(await runs(forRedraw(db))).toBe(1)
  await expect.poll(() => runs(forRedraw(db)), { timeout: 30_000 }).toBe(2)
  await ingestRuns(db, [aRun()])
  expect(await runs(db)).toBe(3)
  await ingestRuns(db, [aRun()])
  await db.write(async () => {}, 'review')
  expect(await runs(forRedraw(db))).toBe(4)
})

test.skipIf(POSTGRES)(
  'runs are stored while a slow read is under way, and only a read that was quick stays on the thread',
  async () => {
    const url = urlOf(await testDatabase())
    const elsewhere = new OneConnection(url)
    const sent: string[] = []
    let finish = () => {}
    const db = await openDatabase(url, 'UTC', async ({ query }) => {
      sent.push(query.sql)
      if (query.sql.includes('slow')) await new Promise<void>((resolve) => (finish = resolve))
      if (query.sql.includes('dies')) throw new Error('The thread died.')
      return { ...elsewhere.run(query), ms: query.sql.includes('slow') ? 1000 : 0 }
    })
    for (const _ of [1, 2]) {
      const slow = db.rows(sql`SELECT 1 AS slow`)
      await expect.poll(() => sent.at(-1)).toContain('slow')
      expect((await ingestRuns(db, [aRun()])).accepted).toBe(1)
      finish()
      expect(await slow).toEqual([{ slow: 1 }])
      sent.length = 0
    }
    for (const _ of [1, 2]) await db.rows(sql`SELECT 1 AS quick`)
    expect(sent).toEqual(['SELECT 1 AS quick'])
    expect(await db.rows(sql`SELECT 1 AS dies`)).toEqual([{ dies: 1 }])
    expect(await db.sql.selectFrom('InputPack').selectAll().execute()).toEqual(await db.prisma.inputPack.findMany())
    await db.close()
    elsewhere.close()
  },
)

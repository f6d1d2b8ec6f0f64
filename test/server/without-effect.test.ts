import { expect, test } from 'vitest'
import { modeReportSchema } from '@/core/wire/modes'
import { deleteTarget } from '@/server/actions/forget/delete-target'
import { repoTarget } from '@/server/actions/forget/target'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { storeModes } from '@/server/ingest/store-modes'
import { storeTests } from '@/server/ingest/store-tests'
import { callDelay } from '@/server/read/cost/call-delay'
import { gatesByHealth } from '@/server/read/findings/gate-healths'
import { repoTests } from '@/server/read/gate-tests/repo-tests'
import { frequentAsks } from '@/server/read/notes/frequent-asks'
import { listSuspects } from '@/server/read/review/suspects'
import { testDatabase } from '../support/database'
import { scan, wired } from '../support/inventory'
import { aRun, BLOCK, HOUR, lastMonth } from '../support/runs'

const SHOP = '/home/user/shop'
const ASK = {
  stdout: JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask' } }),
}

const report = (db, periods: object[]) =>
  storeModes(db, modeReportSchema.parse({ machine: 'laptop', repos: [{ repo: SHOP, periods }] }))

test('a gate that ran only on trial is not said never to have matched', async () => {
  const db = await testDatabase()
  await scan(db, 'shop', [wired('guard'), wired('idle')])
  await ingestRuns(db, [aRun({ ...BLOCK, repo: '/work/shop', enforced: false })])
  const gates = await gatesByHealth(db, lastMonth(), Date.now())
  expect(Object.fromEntries(gates.map(({ name, health }) => [name, health.words]))).toEqual({
    guard: 'only without effect',
    idle: 'never matched',
  })
})

test.each([true, false])('what follows a fire answers it only if it had effect: %s', async (enforced) => {
  const db = await testDatabase()
  const at = Date.now() - HOUR
  const prompt = {
    hook_event_name: 'UserPromptSubmit',
    prompt: 'Go ahead.',
    tool_use_id: undefined,
    tool_name: undefined,
    tool_input: undefined,
  }
  await ingestRuns(db, [
    aRun({ ...ASK, enforced, startedAt: at, input: { tool_use_id: 'call' } }),
    aRun({ command: 'log.sh', startedAt: at + 1000, input: { hook_event_name: 'PostToolUse', tool_use_id: 'call' } }),
    aRun({ command: 'log.sh', startedAt: at + 2000, input: prompt }),
  ])
  const filter = { ...lastMonth(), enforced }
  const { cards, examined } = await listSuspects(db, filter, 10)
  expect(examined).toBe(1)
  expect(cards.flatMap(({ signs }) => signs.map(({ kind }) => kind))).toEqual(enforced ? ['approved', 'go-ahead'] : [])
  expect(await frequentAsks(db, filter, 10)).toMatchObject(enforced ? [{ ran: 1 }] : [])
})

test.each([true, false])('another version outdates a test only if it had effect: %s', async (enforced) => {
  const db = await testDatabase()
  const now = Date.now()
  const gates = [
    { gate: 'guard', event: 'PreToolUse', command: aRun().command, file: 'a.yml', version: 'v1', cases: [] },
  ]
  await storeTests(db, { repo: SHOP, ranAt: new Date(now - HOUR).toISOString(), complete: true, gates }, now)
  await ingestRuns(db, [aRun({ command: './next.sh', gate: 'guard', version: 'v2', enforced })])
  expect(await repoTests(db, {})).toMatchObject([{ changed: enforced }])
})

test('a forgotten repo takes along a gate that never ran, and comes back without its past pauses', async () => {
  const db = await testDatabase()
  const now = Date.now()
  const past = {
    event: 'PreToolUse',
    command: './merger.sh',
    mode: 'trial',
    since: now - 3 * HOUR,
    until: now - 2 * HOUR,
  }
  await report(db, [past])
  await deleteTarget(db, await repoTarget(db, 'shop'), now - HOUR)
  expect([await db.prisma.handler.count(), await db.prisma.gate.count()]).toEqual([0, 0])

  await ingestRuns(db, [aRun()])
  await report(db, [past, { ...past, command: aRun().command, mode: 'paused', until: now + HOUR }])
  expect(await db.prisma.modePeriod.findMany()).toMatchObject([{ mode: 'paused' }])
  expect(await db.prisma.gate.findMany()).toMatchObject([{ name: 'guard' }])
})

test('nobody waits for a run without effect, so it adds no time to its call', async () => {
  const db = await testDatabase()
  const input = { tool_use_id: 'call' }
  await ingestRuns(db, [aRun({ input }), aRun({ command: './slow.sh', durationMs: 5000, enforced: false, input })])
  expect(await callDelay(db, lastMonth())).toMatchObject({ calls: 1, meanMs: 12 })
})

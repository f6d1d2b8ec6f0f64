import { expect, test } from 'vitest'
import { transcriptBatchSchema } from '@/core/wire/transcript'
import { comparisonParamsSchema } from '@/domain/compare/comparison'
import { ingestTranscripts } from '@/server/ingest/ingest-transcripts'
import { recordOutcomes } from '@/server/ingest/record-outcomes'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { loadComparison } from '@/server/read/compare/load-comparison'
import { afterBlocks } from '@/server/read/cost/after-blocks'
import { callDelay } from '@/server/read/cost/call-delay'
import { timeAdded } from '@/server/read/cost/gate-cost'
import { sessionPage } from '@/server/read/sessions/session-page'
import type { Database } from '@/server/store/database/database'
import { allGates } from '@/server/store/gates'
import { testDatabase } from '../support/database'
import { aRun, BLOCK, HOUR, lastMonth } from '../support/runs'
import { startServer } from '../support/server'

const T = Date.now() - HOUR
const tokens = { input: 1, cacheRead: 100, cacheWrite: 10, output: 5 }

async function gateId(db: Database, name = 'guard') {
  return (await allGates(db)).find((gate) => gate.name === name)?.id as number
}

async function only(db: Database, name = 'guard') {
  return { ...lastMonth(), gateIds: [await gateId(db, name)] }
}

async function converse(db: Database, session: string, entries: object[], thread = {}) {
  const numbered = entries.map((entry, i) => ({ id: `${session} ${JSON.stringify(thread).length} ${i}`, ...entry }))
  const threads = [{ session, repo: '/home/user/shop', entries: numbered, ...thread }]
  expect((await ingestTranscripts(db, transcriptBatchSchema.parse({ threads }))).rejected).toEqual([])
}

const prompt = (at: number) => ({ kind: 'prompt', at: T + at, text: 'Go.' })
const reply = (at: number, more = {}) => ({ kind: 'reply', at: T + at, model: 'm', tokens, ...more })

test('a gate adds only the time by which it outlasts the gates beside it', async () => {
  const db = await testDatabase()
  const run = (gate: string, call: string, durationMs: number, more = {}, event = 'PreToolUse') =>
    aRun({
      gate,
      command: `${gate}.sh`,
      durationMs,
      startedAt: T,
      input: { tool_use_id: call, hook_event_name: event },
      ...more,
    })
  await ingestRuns(db, [
    ...[run('guard', 'a', 200), run('other', 'a', 50), run('later', 'a', 900, {}, 'PostToolUse')],
    ...[run('guard', 'b', 30), run('other', 'b', 50)],
    ...[run('guard', 'c', 10.5), run('background', 'c', 5000, { handler: { async: true } })],
  ])
  expect(await timeAdded(db, await only(db))).toEqual({
    runs: 3,
    complete: true,
    slowest: 2,
    totalMs: 160.5,
    meanMs: 53.5,
  })
  expect(await timeAdded(db, await only(db, 'other'))).toMatchObject({ totalMs: 20 })
  expect(await timeAdded(db, await only(db, 'background'))).toMatchObject({ runs: 1, totalMs: 0 })
  // The three calls waited 200 + 900, 50 and 10.5 ms.
  expect(await callDelay(db, lastMonth())).toEqual({ calls: 3, complete: true, meanMs: 1160.5 / 3 })
})

test('the wait of a call leaves out what is no call, and a call of which only a part was read', async () => {
  const db = await testDatabase()
  const run = (at: number, durationMs: number, input: object) =>
    aRun({ command: `${at}.sh`, startedAt: T + at, durationMs, input: { ...input } })
  await ingestRuns(db, [run(0, 5000, { hook_event_name: 'Stop', tool_use_id: undefined })])
  expect(await callDelay(db, lastMonth())).toBeNull()
  await ingestRuns(db, [
    ...[run(1, 300, { tool_use_id: 'a' }), run(2, 10, { tool_use_id: 'a' })],
    ...[run(3, 100, { tool_use_id: 'b' }), run(4, 20, { tool_use_id: 'b' })],
  ])
  expect(await callDelay(db, lastMonth())).toEqual({ calls: 2, complete: true, meanMs: 200 })
  expect(await callDelay(db, lastMonth(), 3)).toEqual({ calls: 1, complete: false, meanMs: 100 })
})

test('like events in quick succession are separate actions', async () => {
  const db = await testDatabase()
  const run = (gate: string, at: number, durationMs: number) =>
    aRun({
      command: `${gate}.sh`,
      durationMs,
      startedAt: T + at,
      input: { hook_event_name: 'PostToolBatch', tool_input: undefined, tool_use_id: undefined, batch: at >> 8 },
    })
  await ingestRuns(db, [
    ...[run('guard', 0, 100), run('other', 3, 20)],
    ...[run('guard', 803, 100), run('other', 800, 500)],
    ...[run('guard', 1900, 100), run('other', 1900, 30)],
  ])
  expect(await timeAdded(db, await only(db))).toMatchObject({ runs: 3, slowest: 2, totalMs: 150 })
})

test('turns after blocks are the agent’s own, counted once, up to the next prompt', async () => {
  const db = await testDatabase()
  const block = (at: number, session_id = 'one') => aRun({ ...BLOCK, startedAt: T + at, input: { session_id } })
  await ingestRuns(db, [block(11_000), block(21_000), block(11_000, 'no transcript')])
  expect(await afterBlocks(db, await only(db))).toBeNull()
  await converse(db, 'one', [prompt(0), reply(10_000), reply(20_000), reply(30_000), prompt(40_000), reply(50_000)])
  await converse(db, 'one', [prompt(24_000), reply(25_000)], { agentId: 'helper' })
  expect(await afterBlocks(db, await only(db))).toEqual({ blocks: 2, turns: 2, inputTokens: 222, outputTokens: 10 })
})

test('sessions fall on the side of what ran in them, an unwrapped gate’s silent passes included', async () => {
  const db = await testDatabase()
  await recordOutcomes(
    db,
    [
      { session: 'tapped', result: 'fail' },
      { session: 'bare', result: 'fail' },
    ],
    T,
  )
  await recordOutcomes(
    db,
    [
      { session: 'tapped', result: 'fail' },
      { session: 'tapped', result: 'pass' },
    ],
    T,
  )
  await ingestRuns(db, [
    aRun({ ...BLOCK, startedAt: T + 1000, input: { session_id: 'tapped', hook_event_name: 'Stop', model: 'm[1m]' } }),
  ])
  const stop = (command: string) => ({ handlers: [{ event: 'Stop', command }] })
  const passed = reply(9000, { firings: [{ event: 'Stop', from: T + 9000, until: T + 9000, estimated: [0] }] })
  await converse(db, 'tapped', [prompt(0), reply(1000), reply(20_000)])
  await converse(db, 'unwrapped', [prompt(0), passed], stop('.claude/hooks/guard.sh'))
  await converse(db, 'bare', [prompt(0), passed], stop('other.sh'))
  await converse(db, 'abroad', [prompt(0), reply(5000)], { repo: '/home/user/blog' })

  const compare = async (params = {}) =>
    (await loadComparison(db, lastMonth(), comparisonParamsSchema.parse({ gateId: await gateId(db), ...params })))
      .models
  expect(await compare()).toMatchObject([
    {
      model: 'm',
      sessions: { a: 1, b: 2 },
      inputTokens: { a: { median: 111 }, b: { min: 111, max: 222 }, neverFired: { n: 1, median: 111 } },
      durationMs: { a: { median: 9000 }, b: { max: 20_000 } },
      passRate: { a: { passed: 0, n: 1 }, b: { passed: 1, n: 1 }, difference: 'unclear' },
    },
  ])
  expect(await compare({ among: 'all-repos' })).toMatchObject([{ sessions: { a: 2, b: 2 } }])

  const early = reply(-9000, { firings: [{ event: 'Stop', from: T - 9000, until: T - 9000, estimated: [0] }] })
  await converse(db, 'before the gate', [prompt(-20_000), early], stop('.claude/hooks/guard.sh'))
  expect(
    await loadComparison(db, lastMonth(), comparisonParamsSchema.parse({ gateId: await gateId(db) })),
  ).toMatchObject({
    unplaced: 1,
    models: [{ sessions: { a: 1, b: 2 } }],
  })
})

test('a grader’s command reaches a comparison of two versions', async () => {
  const server = await startServer()
  const { gatewatch } = server.home
  const early = await gatewatch(['outcome', 'new', 'pass', '--check', 'builds'])
  expect(early).toMatchObject({ code: 0, stderr: expect.stringContaining('not seen that session yet') })
  await server.api('/api/v1/runs', {
    runs: ['old', 'new'].map((version) => aRun({ version, input: { session_id: version } })),
  })
  expect(await gatewatch(['outcome', 'old', 'fail'])).toEqual({
    code: 0,
    stdout: 'Recorded fail for session old.\n',
    stderr: '',
  })
  expect(await gatewatch(['outcome', 'old', 'maybe'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('pass, fail'),
  })

  const [{ passRate, checks, durationMs }] = (await server.api('/api/v1/comparison?gateId=1&a=old&b=new')).models
  expect(passRate).toMatchObject({ a: { passed: 0, n: 1 }, b: { passed: 1, n: 1 } })
  expect([checks[0].check, durationMs.a]).toEqual(['builds', null])
  await expect(server.api('/api/v1/comparison?gateId=1&a=old')).rejects.toThrow('must not share sessions')
  expect(await server.api('/api/v1/gates/1/cost')).toMatchObject({
    timeAdded: { totalMs: 24 },
    afterBlocks: null,
    injectedChars: 0,
  })
})

test('a mod adds all of its time, and hides none of a command’s', async () => {
  const db = await testDatabase()
  const input = { tool_use_id: 'toolu_1' }
  await ingestRuns(db, [
    aRun({ input, durationMs: 30 }),
    aRun({ input, durationMs: 20, command: './other.sh' }),
    aRun({ input, durationMs: 25, command: 'mod cap tool.call' }),
  ])
  expect(await timeAdded(db, await only(db, 'cap:tool.call'))).toMatchObject({ totalMs: 25 })
  expect(await timeAdded(db, await only(db))).toMatchObject({ totalMs: 10 })
  expect((await sessionPage(db, 'session-1', {})).totals.timeAddedMs).toBe(55)
})

import { sumBy } from 'es-toolkit'
import fc from 'fast-check'
import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { parseDay } from '@/domain/days'
import { latencyOf } from '@/domain/durations'
import { rebuildRollups } from '@/server/ingest/rebuild-rollups'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listGates } from '@/server/read/gates/list-gates'
import { figuresBy, talliesBy } from '@/server/read/runs/figures'
import { findRun } from '@/server/read/runs/run-detail'
import { listRuns } from '@/server/read/runs/runs'
import type { Database } from '@/server/store/database/database'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'
import { addToRollups, type Count } from '@/server/store/runs/rollups'
import { shortHash } from '@/server/store/short-hash'
import { scratchDatabaseUrl, testDatabase } from '../support/database'
import { rollupsOf } from '../support/rollups'
import { aRun, BLOCK, DAY, lastMonth, manyRuns, WARN } from '../support/runs'

const allRuns = async (db: Database) => (await listRuns(db, ALL_TIME, { limit: 1000 })).runs

test('sending a run again changes nothing, within a batch or later', async () => {
  const db = await testDatabase()
  const run = aRun(BLOCK)
  expect(await ingestRuns(db, [run, run])).toEqual({ accepted: 1, duplicates: 1, rejected: [] })
  expect(await ingestRuns(db, [{ ...run, exitCode: 0 }])).toEqual({ accepted: 0, duplicates: 1, rejected: [] })
  expect(await listGates(db, lastMonth())).toMatchObject([
    { name: 'guard', runs: 1, fires: 1, verdicts: { block: 1, pass: 0 } },
  ])
})

test('overlapping batches sent at once are counted exactly', async () => {
  const db = await testDatabase()
  const runs = manyRuns(300, (i) => (i % 3 ? {} : BLOCK))
  const replies = await Promise.all(
    [0, 50, 100, 150, 200].map((start) => ingestRuns(db, runs.slice(start, start + 100))),
  )
  expect(replies.reduce((sum, reply) => sum + reply.accepted, 0)).toBe(300)
  expect(await listGates(db, lastMonth())).toMatchObject([{ runs: 300, fires: 100 }])
})

test.each([
  ['id', { id: '' }],
  ['id', { id: 'a\0b' }],
  ['startedAt', { startedAt: 'yesterday' }],
  ['startedAt', { startedAt: 1_790_000_000 }],
  ['durationMs', { durationMs: -1 }],
  ['command', { command: undefined }],
  ['exitCode', { exitCode: 2 ** 40 }],
  ['input', { input: 'ls' }],
  ['input.hook_event_name', { input: {} }],
  ['stdout', { stdout: 7 }],
])('a bad %s is rejected by name and does not sink its batch', async (field, change) => {
  const db = await testDatabase()
  const reply = await ingestRuns(db, [aRun(), { ...aRun(), ...change }, aRun()])
  expect(reply).toEqual({
    accepted: 2,
    duplicates: 0,
    rejected: [{ index: 1, reason: expect.stringMatching(`^${field}: `) }],
  })
})

test('the server works out gate, verdict, repo and persona', async () => {
  const db = await testDatabase()
  const transcript_path = '/home/user/.claude/projects/-home-user-my-shop/s.jsonl'
  const startedAt = (second: number) => `2026-08-14T09:30:0${second}+02:00`
  await ingestRuns(db, [
    aRun({
      ...BLOCK,
      startedAt: startedAt(4),
      command: wrapCommand('uv run .claude/hooks/no-force-push.py'),
      input: { cwd: '/home/user/my.shop/src', transcript_path },
    }),
    aRun({
      ...WARN,
      startedAt: startedAt(3),
      input: { session_id: 'b', cwd: '/home/user/my.shop/.claude/worktrees/fix', agent_type: 'writer' },
    }),
    aRun({
      startedAt: startedAt(2),
      input: { session_id: 'b', cwd: '/home/user/my.shop', agent_id: 'a1', agent_type: 'Explore' },
    }),
    aRun({
      startedAt: startedAt(1),
      gate: 'named',
      persona: 'qa',
      input: { session_id: 'c', cwd: '/srv/my.shop', agent_type: 'writer' },
    }),
  ])
  expect(await allRuns(db)).toMatchObject([
    {
      gate: 'no-force-push',
      verdict: 'block',
      reason: 'Not allowed.',
      repo: 'my.shop',
      persona: 'unassigned',
      startedAt: Date.UTC(2026, 7, 14, 7, 30, 4),
    },
    { gate: 'guard', verdict: 'warn', repo: 'my.shop', persona: 'writer', agentType: null },
    { gate: 'guard', verdict: 'pass', repo: 'my.shop', persona: 'writer', agentType: 'Explore' },
    { gate: 'named', repo: 'srv/my.shop', persona: 'qa' },
  ])
})

test('an input that several gates read is stored once, and comes back whole', async () => {
  const db = await testDatabase()
  const first = aRun({ input: { tool_input: { command: 'echo 日本語 🙂' }, future_field: [1, { a: null }] } })
  await ingestRuns(db, [first, { ...first, id: 'second', command: 'other.sh' }])
  await ingestRuns(db, [{ ...first, id: 'third', command: 'third.sh' }])
  expect(await db.prisma.inputPack.count()).toBe(1)
  expect((await findRun(db, 'third'))?.input).toEqual(first.input)
})

test('a long input that several gates read is stored once, whatever arrives around it', async () => {
  const db = await testDatabase()
  const text = () => Array.from({ length: 2000 }, (_, i) => shortHash(`${i}`).slice(0, 9)).join(' ')
  const write = aRun({ input: { tool_input: { old: text(), new: text().toLowerCase() } } })
  const storedBytes = async () => sumBy(await db.prisma.inputPack.findMany(), ({ body }) => body?.length ?? 0)
  await ingestRuns(db, [write])
  const once = await storedBytes()
  await ingestRuns(
    db,
    ['a', 'b', 'c', 'd'].flatMap((id) => [aRun(), { ...write, id, command: `${id}.sh` }]),
  )
  expect(await storedBytes()).toBeLessThan(once * 1.1)
  expect((await findRun(db, 'd'))?.input).toEqual(write.input)
})

test('inputs that are packed together come back each to its own run, with its own marks', async () => {
  const db = await testDatabase()
  const texts = ['plain', 'two\nlines\u2028', `ghp_${'a1B2'.repeat(9)}`, 'long '.repeat(3000), 'longer '.repeat(9000)]
  const runs = Array.from({ length: 200 }, (_, i) => aRun({ input: { prompt: texts[i % texts.length], i } }))
  await ingestRuns(db, runs)
  expect(await db.prisma.inputPack.count()).toBeLessThan(70)
  for (const [i, { id, input }] of runs.entries()) {
    const [masked, trimmed] = [i % 5 === 2, i % 5 === 4]
    const prompt = masked ? '[masked]' : trimmed ? expect.stringContaining('trimmed]') : input.prompt
    const run = await findRun(db, id)
    expect([run?.input, !!run?.masked, !!run?.trimmed]).toEqual([{ ...input, prompt }, masked, trimmed])
  }
})

test('requests that share a commit each get their own count, and a failed commit stops no later one', async () => {
  const db = await testDatabase()
  let commits = 0
  const counting: typeof db = {
    ...db,
    write: (work) => (++commits === 2 ? Promise.reject(new Error('full')) : db.write(work)),
  }
  const [a, b, c] = [aRun(), aRun(), aRun()]
  const replies = await Promise.all([[a], [a, b, c], [c]].map((runs) => ingestRuns(counting, runs)))
  expect(replies.map(({ accepted, duplicates }) => [accepted, duplicates])).toEqual([
    [1, 0],
    [2, 1],
    [0, 1],
  ])
  expect(commits).toBe(1)

  const large = await Promise.allSettled([600, 600].map((count) => ingestRuns(counting, manyRuns(count))))
  expect(large).toMatchObject([{ status: 'rejected' }, { value: { accepted: 600 } }])
  expect(await db.prisma.run.count()).toBe(603)
})

test('a run that the database refuses fails its own request, and none that shared its commit', async () => {
  const db = await testDatabase()
  await db.write((tx) => tx.rows(sql`CREATE UNIQUE INDEX "refusal" ON "Run" ("stdout") WHERE "stdout" = 'bad'`))
  const requests = [[aRun()], manyRuns(2, { stdout: 'bad' }), manyRuns(3)]
  expect(await Promise.allSettled(requests.map((runs) => ingestRuns(db, runs)))).toMatchObject([
    { value: { accepted: 1 } },
    { status: 'rejected' },
    { value: { accepted: 3 } },
  ])
  expect(await listGates(db, lastMonth())).toMatchObject([{ runs: 4 }])
})

test('a backfill over many days reads only the rollups that it adds to', async () => {
  const db = await testDatabase()
  const count = (series: number, day: number, runs: number): Count => ({
    series: [series, 100 + series, 200 + series],
    startedAt: Date.UTC(2026, 0, 1) + day * DAY,
    durationMs: 5,
    injectedChars: 0,
    runs,
  })
  const forty = Array.from({ length: 40 }, (_, i) => i + 1)
  const everyDay = forty.flatMap((series) => forty.map((day) => count(series, day, 1)))
  await db.write((tx) => addToRollups(tx, everyDay))
  let read = 0
  await db.write((tx) => {
    const rows: typeof tx.rows = async <Row>(query: Sql) => {
      const found = await tx.rows<Row>(query)
      read += found.length
      return found
    }
    const oneDayEach = forty.map((i) => count(i, i, 200))
    return addToRollups({ ...tx, rows }, oneDayEach)
  })
  expect(read).toBeLessThanOrEqual(2 * 3 * 40)
})

test('a busy day keeps its percentiles in a rollup that stays short', async () => {
  const db = await testDatabase()
  const startedAt = Date.now()
  for (let batch = 0; batch < 20; batch++) {
    await ingestRuns(
      db,
      Array.from({ length: 100 }, (_, i) => aRun({ startedAt, durationMs: 1 + (i % 20) })),
    )
  }
  const rollups = await db.prisma.rollup.findMany()
  expect(rollups.map((rollup) => latencyOf([rollup]))).toEqual(Array(3).fill({ timed: 2000, p50: 10, p95: 19 }))
  for (const { durations } of rollups) expect(durations.length).toBeLessThan(200)
})

test('repos with equal counts are listed by name, whichever way the database groups them', async () => {
  const db = await testDatabase()
  const repos = [...'qwertyuiop']
  await ingestRuns(
    db,
    repos.map((repo) => aRun({ repo })),
  )
  // With statistics, PostgreSQL groups by hashing.
  await db.write((tx) => tx.rows(sql`ANALYZE`))
  for (const list of [figuresBy, talliesBy]) {
    expect((await list(db, lastMonth(), 'repo')).map(({ key }) => key)).toEqual(repos.toSorted())
  }
})

test('unknown events and fields are kept', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [{ ...aRun({ id: 'new', input: { hook_event_name: 'NextMonth' } }), machine: 'laptop' }])
  expect(await findRun(db, 'new')).toMatchObject({ event: 'NextMonth', verdict: 'pass', extra: { machine: 'laptop' } })
})

test('a run from another sender is judged whole, then masked and trimmed', async () => {
  const db = await testDatabase()
  const secret = `ghp_${'a1B2'.repeat(9)}`
  const stdout = JSON.stringify({ padding: 'x '.repeat(200_000), decision: 'block', reason: `found ${secret}` })
  const input = { tool_input: { command: `curl -u me:${secret}\0`, content: 'y '.repeat(5_000_000) } }
  await ingestRuns(db, [aRun({ id: 'big', command: `guard.sh --key ${secret}`, stdout, input })])
  const run = await findRun(db, 'big')
  expect(run).toMatchObject({ verdict: 'block', reason: 'found [masked]', masked: true, trimmed: true })
  expect(JSON.stringify(run)).not.toContain(secret)
  expect(JSON.stringify(run).length).toBeLessThan(200_000)
})

test('a role follows early behaviour, then sticks', async () => {
  const db = await testDatabase()
  const prompt = { command: 'notes.sh', input: { hook_event_name: 'UserPromptSubmit' } }
  await ingestRuns(db, manyRuns(12, { ...prompt, stdout: 'A note.' }))
  await ingestRuns(db, manyRuns(40, { ...prompt, ...BLOCK }))
  expect(await listGates(db, lastMonth())).toMatchObject([{ role: 'context', runs: 52 }])
})

test('rollups equal a recount of the runs, by every dimension', async () => {
  const db = await testDatabase({ zone: 'Asia/Kathmandu' })
  const variety = fc.record({
    startedAt: fc.integer({ min: Date.UTC(2026, 7, 1), max: Date.UTC(2026, 7, 1) + 3 * DAY }),
    durationMs: fc.option(fc.double({ min: 0, max: 5000, noNaN: true })),
    command: fc.constantFrom('a.sh', 'b.sh'),
    repo: fc.constantFrom('x', 'y'),
    persona: fc.constantFrom('qa', undefined),
    exitCode: fc.constantFrom(0, 1, 2),
  })
  const runs = fc.sample(variety, { seed: 1, numRuns: 600 }).map((run) => aRun(run))
  for (let i = 0; i < runs.length; i += 70) await ingestRuns(db, runs.slice(i, i + 100))

  const incremental = await rollupsOf(db)
  await db.write(rebuildRollups)
  expect(await rollupsOf(db)).toEqual(incremental)

  const day = parseDay('2026-08-02')
  for (const narrowing of [
    {},
    { repo: 'x' },
    { persona: 'unassigned' },
    { gate: 'a' },
    { gate: 'b', repo: 'y', tool: 'Bash' },
  ]) {
    const filter = { from: day, to: day, ...narrowing }
    const listed = (await listRuns(db, filter, { limit: 1000 })).runs
    const fires = listed.filter((run) => run.verdict === 'block').length
    expect(await countRuns(db, filter, [])).toMatchObject([{ runs: listed.length, fires }])
  }
})

test('days are counted again when the time zone changes', async () => {
  const url = await scratchDatabaseUrl()
  const inUtc = await testDatabase({ url })
  await ingestRuns(inUtc, [aRun({ startedAt: '2026-08-14T18:20:00Z' })])
  expect(await countRuns(inUtc, ALL_TIME, ['day'])).toMatchObject([{ day: parseDay('2026-08-14') }])
  await inUtc.close()
  const inKathmandu = await testDatabase({ url, zone: 'Asia/Kathmandu' })
  expect(await countRuns(inKathmandu, ALL_TIME, ['day'])).toMatchObject([{ day: parseDay('2026-08-15'), runs: 1 }])
})

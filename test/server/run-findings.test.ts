import { describe, expect, test } from 'vitest'
import { dismissFinding, restoreFinding } from '@/server/actions/findings/dismiss'
import { trackFindings } from '@/server/actions/findings/track-findings'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listFindings } from '@/server/read/findings/list-findings'
import { runFindings } from '@/server/read/findings/run-findings'
import type { Database } from '@/server/store/database/database'
import { testDatabase } from '../support/database'
import { BLOCK, HOUR, lastMonth, manyRuns, WARN } from '../support/runs'

type Runs = ReturnType<typeof manyRuns>

const earlier = { startedAt: Date.now() - 2 * HOUR }
const CRASH = { exitCode: 127, stderr: 'sh: 1: jq: not found' }
const MISSING = { exitCode: 2, stderr: "python3: can't open file '/x/guard.py': [Errno 2] No such file or directory" }
const LOST = { exitCode: 1, stderr: 'BLOCKED: no force pushes' }
const on = (event: string) => ({ input: { hook_event_name: event } })
const some = (count: number, of: number, result: object, all = {}) =>
  manyRuns(of, (i) => ({ ...all, ...(i < count ? result : {}) }))

async function send(db: Database, runs: Runs) {
  for (let i = 0; i < runs.length; i += 1000)
    expect((await ingestRuns(db, runs.slice(i, i + 1000))).rejected).toEqual([])
  return runFindings(db, lastMonth(), Date.now())
}

const CASES: Record<string, { fires: Record<string, Runs>; quiet: Record<string, Runs> }> = {
  noisy: {
    fires: {
      'a guard that warns on 50 of 50': manyRuns(50, WARN),
      'a guard that blocks 70 of 100': some(70, 100, BLOCK),
      'a version that is noisy across repos': manyRuns(60, (i) => ({ ...WARN, repo: `repo-${i % 20}` })),
    },
    quiet: {
      'too few runs': manyRuns(49, WARN),
      'an interval that reaches 50%': some(58, 100, WARN),
      'a context loader': manyRuns(100, { ...on('SessionStart'), stdout: 'Notes' }),
      'notes added to each prompt': manyRuns(100, { ...on('UserPromptSubmit'), stdout: 'Notes' }),
      'a guard narrowed by `if`': manyRuns(100, { ...BLOCK, handler: { if: 'Bash(rm *)' } }),
      'a noisy version that was replaced': [
        ...manyRuns(200, { ...WARN, ...earlier, version: 'a' }),
        ...manyRuns(5, { version: 'b' }),
      ],
      'a noisy command that was replaced': [
        ...manyRuns(200, { ...WARN, ...earlier }),
        ...manyRuns(5, { command: 'bash guard.sh' }),
      ],
    },
  },
  broken: {
    fires: {
      'a gate that has never worked': manyRuns(1, CRASH),
      'timeouts on one call in five': some(10, 50, { exitCode: null, timedOut: true }),
      'a gate that fails in one repo of two': [
        ...manyRuns(3, { ...CRASH, ...earlier, repo: 'a' }),
        ...manyRuns(500, { repo: 'b' }),
      ],
    },
    quiet: {
      'a rare failure': some(3, 200, CRASH),
      'a gate that has recovered': [...manyRuns(30, { ...CRASH, ...earlier }), ...manyRuns(3)],
    },
  },
  'lost-block': {
    fires: { 'a refusal that exits with 1': some(5, 20, LOST) },
    quiet: { 'a refusal that exits with 2': some(5, 20, { ...LOST, exitCode: 2 }) },
  },
  'crash-block': {
    fires: {
      'a missing Python script': manyRuns(2, MISSING),
      'sixty crashes, which are not noise': manyRuns(60, MISSING),
    },
    quiet: { 'a script that is back': [...manyRuns(4, { ...MISSING, ...earlier }), ...manyRuns(4)] },
  },
  slow: {
    fires: {
      'two seconds on every call': manyRuns(20, { durationMs: 2000 }),
      'more than half of its timeout': manyRuns(20, { ...on('Stop'), durationMs: 6000, handler: { timeout: 10 } }),
    },
    quiet: {
      'a fifth of a second': manyRuns(50, { durationMs: 200 }),
      'a test suite at the end of a turn': manyRuns(50, { ...on('Stop'), durationMs: 20_000 }),
      'a slow hook that nothing waits for': manyRuns(50, { durationMs: 2000, handler: { async: true } }),
    },
  },
  'no-reason': {
    fires: { 'a reason on stdout': some(2, 10, { exitCode: 2, stdout: 'No.' }) },
    quiet: { 'a reason on stderr': some(2, 10, BLOCK) },
  },
  'logger-decides': {
    fires: { 'a logger that blocks': some(1, 10, BLOCK, { command: 'activity-log.sh' }) },
    quiet: { 'a logger that logs': manyRuns(100, { command: 'activity-log.sh' }) },
  },
  'context-cut': {
    fires: { '10,001 characters': manyRuns(1, { ...on('SessionStart'), stdout: 'x'.repeat(10_001) }) },
    quiet: { '10,000 characters': manyRuns(1, { ...on('SessionStart'), stdout: 'x'.repeat(10_000) }) },
  },
}

describe.each(Object.entries(CASES))('%s', (kind, { fires, quiet }) => {
  test.each(Object.entries(fires))('is the one finding for %s', async (_, runs) => {
    expect((await send(await testDatabase(), runs)).map((finding) => finding.kind)).toEqual([kind])
  })
  test.each(Object.entries(quiet))('nothing is found for %s', async (_, runs) => {
    expect(await send(await testDatabase(), runs)).toEqual([])
  })
})

test('a noisy finding gives its figure and needs no labels', async () => {
  expect(await send(await testDatabase(), some(2002, 2021, WARN))).toMatchObject([
    { gate: 'guard', message: 'fired on 99.1% of calls: probably false positives. Review 20.' },
  ])
})

test('one cause in 20 repos is one finding', async () => {
  const [finding, ...others] = await send(
    await testDatabase(),
    manyRuns(40, (i) => ({ ...CRASH, repo: `repo-${i % 20}` })),
  )
  expect(others).toEqual([])
  expect(finding?.repos).toHaveLength(20)
  expect(finding?.message).toMatch('failed on 40 of 40 runs')
})

test('a dismissed finding stays away until it gets worse, or is brought back', async () => {
  const db = await testDatabase()
  const state = async () => {
    const { open, dismissed } = await listFindings(db, lastMonth(), Date.now())
    return [open.length, dismissed.length]
  }
  const [{ key } = { key: '' }] = await send(db, some(10, 40, LOST))
  await dismissFinding(db, lastMonth(), { key, reason: 'Meant as a notice.' }, Date.now())
  await send(db, manyRuns(4, LOST))
  expect(await state()).toEqual([0, 1])
  await send(db, manyRuns(1, LOST))
  expect(await state()).toEqual([1, 0])
  await dismissFinding(db, lastMonth(), { key, reason: 'Still fine.' }, Date.now())
  expect(await state()).toEqual([0, 1])
  await restoreFinding(db, lastMonth(), key, Date.now())
  expect(await state()).toEqual([1, 0])
})

test('the history notes when a finding opened and closed', async () => {
  const db = await testDatabase()
  const now = Date.now()
  await send(db, manyRuns(5, { ...CRASH, ...earlier }))
  await trackFindings(db, now)
  await trackFindings(db, now + 1)
  await send(db, manyRuns(5))
  await trackFindings(db, now + 2)
  expect(await db.prisma.trace.findMany()).toMatchObject([
    { kind: 'broken', firstAt: earlier.startedAt, noticedAt: now, closedAt: now + 2 },
  ])
})

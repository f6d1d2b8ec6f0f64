import { expect, test } from 'vitest'
import { leadingReplay } from '@/domain/flags/flag-replay'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { storeReplay } from '@/server/ingest/store-replay'
import { storeTests } from '@/server/ingest/store-tests'
import { testFindings } from '@/server/read/findings/inventory-findings'
import { listFindings } from '@/server/read/findings/list-findings'
import { repoTestDetails } from '@/server/read/gate-tests/repo-tests'
import { testStatuses } from '@/server/read/gate-tests/statuses'
import { listReplays } from '@/server/read/replay/replays'
import { allGates } from '@/server/store/gates'
import { countRuns } from '@/server/store/runs/count-runs'
import { testDatabase } from '../support/database'
import { aRun, HOUR, lastMonth } from '../support/runs'

const REPO = '/home/user/shop'
const BOTH = ['must-block', 'must-pass']

function tested(gate, expectations, { failure = null, command = `.claude/hooks/${gate}.sh` } = {}) {
  const cases = expectations.map((expect) => ({
    name: 'a',
    line: 1,
    expect,
    verdict: 'pass',
    fault: null,
    failure,
    durationMs: 1,
  }))
  return { gate, event: 'PreToolUse', command, version: 'v1', file: `${gate}.yaml`, cases, probes: null }
}

function report(db, gates, { hoursAgo = 5, complete = true, repo = REPO } = {}) {
  return storeTests(
    db,
    { repo, complete, gates, ranAt: new Date(Date.now() - hoursAgo * HOUR).toISOString() },
    Date.now(),
  )
}

const ran = (db, version, hoursAgo, overrides = {}) =>
  ingestRuns(db, [aRun({ version, script: '/guard.sh', startedAt: Date.now() - hoursAgo * HOUR, ...overrides })])

async function statuses(db, filter) {
  return Object.fromEntries(
    (await testStatuses(db, await allGates(db), filter)).map(({ gate, status }) => [gate, status]),
  )
}

test('a gate is tested both ways, one way, not at all, or failing, and tests are not runs', async () => {
  const db = await testDatabase()
  await ran(db, 'v1', 9)
  await report(db, [
    tested('a', BOTH),
    tested('b', ['must-block']),
    tested('c', ['must-pass']),
    tested('d', BOTH, { failure: 'No.' }),
  ])
  expect(await statuses(db)).toEqual({ a: 'both-ways', b: 'one-way', c: 'one-way', d: 'failing', guard: 'untested' })
  expect((await testFindings(db, lastMonth())).map(({ gate, message }) => `${gate} ${message}`)).toEqual([
    'd failed 2 of its 2 test cases.',
  ])
  expect(await countRuns(db, lastMonth(), [])).toMatchObject([{ runs: 1 }])
})

test('a failing test dates from the first of the failures in a row', async () => {
  const db = await testDatabase()
  const after = async (hoursAgo: number, failure: string | null) => {
    await report(db, [tested('guard', BOTH, { failure })], { hoursAgo })
    return (await listFindings(db, lastMonth(), Date.now())).open.map(({ since }) =>
      Math.round((Date.now() - Date.parse(since)) / HOUR),
    )
  }
  expect([await after(9, 'No.'), await after(8, 'No.'), await after(7, 'No.')]).toEqual([[9], [9], [9]])
  expect([await after(6, null), await after(5, 'No.')]).toEqual([[], [5]])
})

test('a gate has changed only once another version runs after its test, in that repo', async () => {
  const db = await testDatabase()
  await ran(db, 'v0', 9)
  await report(db, [tested('guard', BOTH)])
  await ran(db, 'v1', 4)
  await ran(db, 'v2', 4, { repo: '/home/user/other' })
  expect(await statuses(db)).toEqual({ guard: 'both-ways' })
  await ran(db, 'v2', 3)
  expect(await statuses(db)).toEqual({ guard: 'changed' })
  await ran(db, 'v1', 2)
  expect(await statuses(db)).toEqual({ guard: 'both-ways' })
  await ran(db, 'v3', 1, { command: 'sh .claude/hooks/guard.sh' })
  expect(await statuses(db)).toEqual({ guard: 'changed' })
})

test('a report replaces what it covers, and an older one replaces nothing', async () => {
  const db = await testDatabase()
  await report(db, [tested('a', BOTH, { failure: 'No.' }), tested('b', BOTH)])
  await report(db, [tested('a', BOTH, { command: 'sh .claude/hooks/a.sh' })], { hoursAgo: 4, complete: false })
  await report(db, [], { hoursAgo: 6 })
  expect(await statuses(db)).toEqual({ a: 'both-ways', b: 'both-ways' })
  await report(db, [tested('a', BOTH, { failure: 'No.' })], { repo: '/home/user/other' })
  await report(db, [tested('a', BOTH)], { hoursAgo: 3 })
  expect(await statuses(db)).toEqual({ a: 'failing', b: 'untested' })
  expect((await statuses(db, { repo: 'shop' })).a).toBe('both-ways')
})

test('results are masked again, and a gate keeps its last ten replays', async () => {
  const db = await testDatabase()
  const secret = `https://me:${'hunter2'.repeat(3)}@example.com\0`
  await report(db, [tested('a', BOTH, { failure: secret })])
  const [{ id: gateId }] = await allGates(db)
  const tally = { runs: 0, firesBefore: 0, firesAfter: 0, labelled: { right: 0, wrong: 0 }, flips: {} }
  const replay = { gateId, candidate: secret, exact: tally, inexact: tally, flips: [] }
  for (let skipped = 0; skipped < 12; skipped++) await storeReplay(db, { ...replay, skipped }, Date.now())

  const replays = await listReplays(db, gateId)
  expect([await db.prisma.replay.count(), replays[0].skipped]).toEqual([10, 11])
  expect(JSON.stringify([replays, await repoTestDetails(db, {})])).not.toContain('hunter2')
  await expect(storeReplay(db, { ...replay, skipped: 0, gateId: 99 }, Date.now())).rejects.toThrow('no gate 99')
})

test('a quick try displaces no real replay on a flag, but a later result of the same candidate does', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [aRun()])
  const [{ id: gateId }] = await allGates(db)
  const tally = (flips) => ({ runs: 9, firesBefore: 4, firesAfter: 1, labelled: {}, flips: { lost: 0, ...flips } })
  const leaderAfter = async (candidate, flips, rough = false) => {
    const report = { gateId, candidate, rough, exact: tally(flips), inexact: tally({}), skipped: 0, flips: [] }
    await storeReplay(db, report, Date.now())
    const { candidate: name, exact } = leadingReplay(await listReplays(db, gateId))
    return [name, exact.flips.fixed]
  }
  expect(await leaderAfter('./fix.sh', { fixed: 3 })).toEqual(['./fix.sh', 3])
  expect(await leaderAfter('./pass-all.sh', { fixed: 4, lost: 1 })).toEqual(['./fix.sh', 3])
  expect(await leaderAfter(null, {})).toEqual(['./fix.sh', 3])
  expect(await leaderAfter('./fix.sh', { fixed: 1 }, true)).toEqual(['./fix.sh', 3])
  for (let i = 0; i < 12; i++) expect(await leaderAfter('exit 0', { fixed: 4 }, true)).toEqual(['./fix.sh', 3])
  expect(await leaderAfter('./fix.sh', { fixed: 2, lost: 1 })).toEqual(['./fix.sh', 2])
})

test('a mod, which no case can start, is not called untested', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [aRun(), aRun({ command: 'mod cap tool.call' })])
  expect(await statuses(db)).toEqual({ guard: 'untested' })
})

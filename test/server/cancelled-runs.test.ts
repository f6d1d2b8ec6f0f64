import { existsSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { figuresOf } from '@/domain/figures'
import { healthOf } from '@/domain/findings/gate-health'
import { listCaptures } from '@/hooks-client/spool/captures'
import { judgeAgain } from '@/server/actions/judge-again'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { runFindings } from '@/server/read/findings/run-findings'
import type { Database } from '@/server/store/database/database'
import { countRuns } from '@/server/store/runs/count-runs'
import { testDatabase } from '../support/database'
import { aRun, BLOCK, HOUR, lastMonth, manyRuns } from '../support/runs'
import { writeFiles } from '../support/scratch'
import { finishedRuns, tappedHome } from '../support/tap'

const CANCELLED = { exitCode: null, verdict: 'cancelled', durationMs: 5000 } as const
const WAITS = 'echo \'{"decision":"block"}\'; : >"$HOME/started"; sleep 60'

const figuresIn = async (db: Database) =>
  figuresOf(await countRuns(db, lastMonth(), ['verdict', 'fault'], { durations: true }))
const findingsIn = (db: Database) => runFindings(db, lastMonth(), Date.now())

function homeWith(command: string, options: object) {
  const home = tappedHome()
  const hooks = [{ type: 'command', command: wrapCommand(command), ...options }]
  writeFiles(home.project, { '.claude/settings.json': { hooks: { PreToolUse: [{ hooks }] } } })
  return home
}

/** Makes the one waiting run seem to have begun this long ago. */
function backdate(ms: number) {
  const at = new Date(Date.now() - ms)
  for (const { stem } of listCaptures()) utimesSync(`${stem}.run`, at, at)
}

test.each([
  ['SIGTERM', {}, 0, { verdict: 'cancelled', fault: null, durationMs: expect.any(Number) }],
  ['SIGTERM', { onFailure: 'block' }, 0, { verdict: 'cancelled', fault: null }],
  ['SIGTERM', { async: true }, 300_000, { verdict: 'cancelled', fault: null }],
  ['SIGTERM', { timeout: 300 }, 300_000, { verdict: 'timeout', fault: 'lost-block', durationMs: expect.any(Number) }],
  ['SIGTERM', {}, 8 * HOUR, { verdict: 'timeout', durationMs: null }],
  ['SIGKILL', {}, 5000, { verdict: 'cancelled', durationMs: null }],
  ['SIGKILL', { timeout: 3 }, 5000, { verdict: 'timeout', durationMs: null }],
])('%s for a hook with %j after %i ms', async (signal, options, afterMs, expected) => {
  const { start, home } = homeWith(WAITS, options)
  const hook = start(WAITS)
  await expect.poll(() => existsSync(join(home, 'started'))).toBe(true)
  hook.killGroup(signal)
  await hook.ended
  if (afterMs > 0) backdate(afterMs)
  expect(await finishedRuns()).toMatchObject([expected])
})

test.each([
  [{}, 8 * HOUR, null],
  [{ timeout: 5 }, 300_000, null],
  [{}, 300_000, expect.any(Number)],
  [{ timeout: 3 * 3600 }, 2 * HOUR, expect.any(Number)],
])('a block by a hook with %j that seems to take %i ms', async (options, ms, durationMs) => {
  await homeWith('exit 2', options).run('exit 2')
  backdate(ms)
  expect(await finishedRuns()).toMatchObject([{ verdict: 'block', durationMs }])
})

test('cancelled runs are counted, and enter no rate or percentile', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [aRun(), aRun(BLOCK), ...manyRuns(8, CANCELLED)])
  expect(await figuresIn(db)).toMatchObject({ runs: 10, cancelled: 8, fireRate: 0.5, latency: { timed: 2, p95: 12 } })
})

test('a gate that is always cancelled has no finding and no rate, and is not called working', async () => {
  const db = await testDatabase()
  await ingestRuns(db, manyRuns(30, CANCELLED))
  const figures = await figuresIn(db)
  expect(await findingsIn(db)).toEqual([])
  expect(figures.fireRate).toBeNull()
  expect(healthOf({ ...figures, name: 'guard', unattributed: 0 }, []).words).toBe('only cancelled')
})

test('cancelled runs neither water down failures nor count as a recovery', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [...manyRuns(3, { exitCode: 127, startedAt: Date.now() - HOUR }), ...manyRuns(200, CANCELLED)])
  expect(await findingsIn(db)).toMatchObject([{ kind: 'broken', message: expect.stringContaining('3 of 3 runs') }])
})

const TAP_ID = 'mxh0k2a1-0123456789abcdef'

test.each([
  [{ id: TAP_ID, durationMs: 20, handler: { async: true } }, 'cancelled'],
  [
    { id: TAP_ID, durationMs: 20, handler: { onFailure: 'block' }, verdict: 'block', fault: 'crash-block' },
    'cancelled',
  ],
  [{ id: TAP_ID, durationMs: 2990, handler: { timeout: 3 } }, 'timeout'],
  [{ id: TAP_ID, durationMs: null }, 'timeout'],
  [{ id: 'from-another-sender', durationMs: 20 }, 'timeout'],
])('a signal as release 0.2.0 reports it, %j, is stored as %s', async (fields, verdict) => {
  const db = await testDatabase()
  const judged = { exitCode: null, timedOut: true, verdict: 'timeout', fault: null, reason: null, injectedChars: 0 }
  await ingestRuns(db, [aRun({ ...judged, ...fields })])
  expect(await countRuns(db, lastMonth(), ['verdict', 'fault'])).toMatchObject([{ verdict, fault: '', runs: 1 }])
})

/** Timeouts a minute apart, oldest first, as release 0.2.0 stored the tap's. */
async function storedTimeouts(durations: (number | null)[], { timeout = 60, byTap = true, enforced = true } = {}) {
  const db = await testDatabase()
  const runs = durations.map((durationMs, i) => {
    const startedAt = Date.now() - HOUR + i * 60_000
    return aRun({
      id: `run-${i}`,
      startedAt,
      durationMs,
      exitCode: null,
      timedOut: true,
      handler: { timeout },
      enforced,
    })
  })
  await ingestRuns(db, runs)
  for (const [i, { id }] of byTap ? runs.entries() : []) {
    await db.prisma.run.updateMany({ where: { id }, data: { id: TAP_ID.replace(/.$/, String(i)) } })
  }
  return db
}

test('an upgrade closes the error that stored cancellations opened', async () => {
  const db = await storedTimeouts([20, 25, 30_000])
  expect(await findingsIn(db)).toMatchObject([{ kind: 'broken' }])
  await judgeAgain(db)
  expect(await countRuns(db, lastMonth(), ['verdict'])).toMatchObject([{ verdict: 'cancelled', runs: 3 }])
  expect(await findingsIn(db)).toEqual([])
})

test.each([
  ['reached its limit, or perhaps an earlier one', [4990, null, 59_990], {}],
  ['reached a short limit', [490, 490, 490], { timeout: 0.5 }],
  ['another sender reported', [20, 20, 20], { byTap: false }],
])('an upgrade keeps a timeout that %s', async (_, durations, options) => {
  const db = await storedTimeouts(durations, options)
  await judgeAgain(db)
  expect(await countRuns(db, lastMonth(), ['verdict'])).toMatchObject([{ verdict: 'timeout', runs: 3 }])
})

test('a run without effect that is judged again still has none', async () => {
  const db = await storedTimeouts([20], { enforced: false })
  await judgeAgain(db)
  expect(await countRuns(db, lastMonth(), [])).toEqual([])
  expect(await countRuns(db, { ...lastMonth(), enforced: false }, ['verdict'])).toMatchObject([
    { verdict: 'cancelled' },
  ])
})

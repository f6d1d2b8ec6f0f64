import { cpSync, existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { rebuildRollups } from '@/server/ingest/rebuild-rollups'
import { testDatabase } from '../support/database'
import { rollupsOf } from '../support/rollups'
import { DAY } from '../support/runs'
import { scratchDir } from '../support/scratch'
import { hookInput, writeCapture } from '../support/tap'
import { startFleet } from './fleet'

const RUNS = 100_000
const LOCKED_OUT = 100
const SEED = Number(process.env.GATEWATCH_TEST_SEED ?? 1)

type Fleet = Awaited<ReturnType<typeof startFleet>>

const killShippers = (fleet: Fleet) => Promise.all(fleet.clients.map((client) => client.signalShipper('SIGKILL')))

const FAULTS: Record<string, (fleet: Fleet, ms: number) => Promise<unknown>> = {
  killServer: (fleet, ms) => fleet.signalServer('SIGKILL').then(() => sleep(ms)),
  killShippers,
  async killShippersWithServerOff(fleet, ms) {
    await fleet.signalServer('SIGKILL')
    await sleep(ms / 4)
    await killShippers(fleet)
  },
  // The server then stores a batch that nobody hears about, and that is sent again.
  async killShippersBehindFrozenServer(fleet, ms) {
    await fleet.signalServer('SIGSTOP')
    await sleep(ms)
    await killShippers(fleet)
    await fleet.signalServer('SIGCONT')
  },
  async freezeServer(fleet, ms) {
    await fleet.signalServer('SIGSTOP')
    await sleep(ms)
    await fleet.signalServer('SIGCONT')
  },
  async holdLock(fleet, ms) {
    const release = await fleet.holdLock()
    await sleep(ms)
    await release()
  },
  async fillDisk(fleet, ms) {
    fleet.disk.fill()
    await sleep(ms + 500)
    fleet.disk.free()
  },
}

function faultPlan() {
  const names = Object.keys(FAULTS).flatMap((name) => [name, name])
  const options = { seed: SEED, numRuns: names.length, unbiased: true }
  const [order] = fc.sample(fc.shuffledSubarray(names, { minLength: names.length }), options)
  const times = fc.sample(fc.record({ afterMs: fc.nat(300), forMs: fc.nat(600) }), options)
  return order.map((name, n) => ({ name, ...times[n] }))
}

function waitingFiles(home: string, ...folders: string[]) {
  const paths = folders.map((folder) => join(home, '.gatewatch', 'spool', folder))
  return paths
    .flatMap((path) => (existsSync(path) ? readdirSync(path) : []))
    .filter((name) => /\.(run|jsonl|gz)$/.test(name)).length
}

test('100,000 runs are each stored once, through kills, freezes, locks and a full disk', {
  timeout: 600_000,
}, async () => {
  const fleet = await startFleet(['first', 'second'])
  const waiting = (...folders: string[]) =>
    fleet.clients.reduce((sum, { home }) => sum + waitingFiles(home, ...folders), 0)
  async function shipUntil(isDone: () => boolean) {
    do {
      await fleet.ensureServer()
      for (const client of fleet.clients) client.ensureShipper()
      await sleep(50)
    } while (!isDone())
  }

  const expected: Record<string, { runs: number; fires: number }> = {}
  const firstStart = Date.now() - 20 * DAY
  function writeRun(n: number) {
    const [command, isBlock] = [`gate-${n % 7}`, n % 11 === 0]
    const stdin = hookInput({ session_id: `s${n >> 8}`, tool_use_id: `call-${n}` })
    writeCapture(fleet.clients[n % 2].home, {
      command,
      stdin,
      status: isBlock ? 2 : 0,
      startedAt: firstStart + n * 15_000,
    })
    expected[command] ??= { runs: 0, fires: 0 }
    expected[command].runs++
    expected[command].fires += Number(isBlock)
  }

  const plan = faultPlan()
  let written = 0
  let faultsAmidWork = 0
  for (const [step, { name, afterMs, forMs }] of plan.entries()) {
    await shipUntil(() => waiting('raw') < 3000)
    while (written < ((RUNS - LOCKED_OUT) * (step + 1)) / plan.length) writeRun(written++)
    await sleep(afterMs)
    if (waiting('raw', 'segments') > 0) faultsAmidWork++
    await FAULTS[name](fleet, forMs)
  }
  await shipUntil(() => waiting('raw', 'segments') === 0)

  // The last runs meet a lock that is held until the server has given up waiting for it, and refused them.
  const release = await fleet.holdLock()
  while (written < RUNS) writeRun(written++)
  await shipUntil(() => fleet.serverLog().includes('holds the lock'))
  await release()
  await shipUntil(() => waiting('raw', 'segments') === 0)
  expect(faultsAmidWork).toBeGreaterThan(plan.length / 2)

  const { gates } = await fleet.get('/api/v1/gates')
  expect(Object.fromEntries(gates.map(({ name, runs, fires }) => [name, { runs, fires }]))).toEqual(expected)
  expect(await fleet.get('/api/v1/losses')).toEqual({ losses: [] })

  await fleet.signalServer('SIGKILL')
  const copy = scratchDir()
  cpSync(join(fleet.disk.outside, 'server', '.gatewatch'), copy, { recursive: true })
  const db = await testDatabase({ url: join(copy, 'gatewatch.db') })
  const stored = await db.rows(sql`SELECT COUNT(*) AS "runs", COUNT(DISTINCT "callId") AS "calls" FROM "Run"`)
  expect(stored).toEqual([{ runs: RUNS, calls: RUNS }])
  const asIngested = await rollupsOf(db)
  await db.write(rebuildRollups)
  expect(await rollupsOf(db)).toEqual(asIngested)
})

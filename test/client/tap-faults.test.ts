import { execFileSync } from 'node:child_process'
import { chmodSync, cpSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { collectBatches } from '@/hooks-client/shipper/collect'
import { listCaptures } from '@/hooks-client/spool/captures'
import { readLosses } from '@/hooks-client/spool/losses'
import { scratchDir, writeFiles } from '../support/scratch'
import { homeUnder, WAYS } from '../support/shells'
import { CAN_MOUNT, smallDisk } from '../support/small-disk'
import { after, finishedRuns, hookInput, tappedHome, writeLease } from '../support/tap'

const DENY = '{"decision":"block","reason":"no"}'
/** Fails, as many real gates would, if its input is short or if any write fails. */
const STRICT_GATE = `set -e; wc -c >&2; echo '{"rule":"r"}' >>"\${GATEWATCH_NOTES:-/dev/null}"; echo '${DENY}'`
const stdin = hookInput({ padding: 'x'.repeat(300_000) })
const DENIED = { stdout: `${DENY}\n`, stderr: expect.stringMatching(`^ *${stdin.length}\n$`), code: 0, signal: null }

/** Every run is either whole or counted; none is sent in part. */
async function tally() {
  // Every tap has ended, so a run that left no ending need not be given time to write one.
  for (const { stem, parts } of listCaptures()) if (parts.has('run')) utimesSync(`${stem}.run`, 1e9, 1e9)
  const whole = (await finishedRuns()).length
  const batches = [...collectBatches(listCaptures())]
  const counted = readLosses().reduce((sum, { count }) => sum + count, 0)
  return { whole, dropped: batches.flatMap(({ lost }) => lost).length + counted }
}

describe.each(WAYS.map((way) => [way.name, way] as const))('under %s', (_name, way) => {
  test('a spool that is gone or is no folder changes nothing, and the drop is counted', async () => {
    const { run, state } = await homeUnder(way)
    rmSync(state('spool', 'raw'), { recursive: true })
    expect(await run(STRICT_GATE, { stdin })).toEqual(DENIED)
    writeFileSync(state('spool', 'raw'), '')
    expect(await run(STRICT_GATE, { stdin })).toEqual(DENIED)
    expect(readLosses()).toMatchObject([{ kind: 'unwritable', count: 2 }])
    rmSync(state('spool'), { recursive: true })
    expect(await run(STRICT_GATE, { stdin })).toEqual(DENIED)
  })

  test('a limit on the size of files changes nothing', async () => {
    const { run } = await homeUnder(way)
    expect(await run(STRICT_GATE, { stdin, through: after('ulimit -f 0') })).toEqual(DENIED)
    expect(await tally()).toEqual({ whole: 0, dropped: 1 })
    expect(await run(STRICT_GATE, { stdin, through: after('ulimit -f 8') })).toEqual(DENIED)
    expect(await finishedRuns()).toMatchObject([{ verdict: 'block', trimmed: true, input: { tool_name: 'Bash' } }])
  })

  test('a machine that has lost its tee changes nothing', async () => {
    const { run } = await homeUnder(way, { tap: { tee: '/nowhere/tee' } })
    expect(await run(STRICT_GATE, { stdin })).toEqual(DENIED)
    expect(await tally()).toEqual({ whole: 0, dropped: 1 })
  })

  test.runIf(CAN_MOUNT)('a deny gets through a disk that is full or fills, and is not recorded as a pass', async () => {
    const disk = await smallDisk(2)
    const home = await homeUnder(way, { within: disk.enter })
    cpSync(home.state(), join(disk.outside, '.gatewatch'), { recursive: true, preserveTimestamps: true })
    process.env.HOME = disk.outside
    const run = (command: string) => home.run(command, { stdin, env: { HOME: disk.path } })
    disk.fill()
    expect(await run(STRICT_GATE)).toEqual(DENIED)
    expect(await tally()).toEqual({ whole: 0, dropped: 1 })
    disk.free()
    expect(await run(STRICT_GATE)).toEqual(DENIED)
    expect(await tally()).toEqual({ whole: 1, dropped: 1 })
    expect(await run(`cat /dev/zero >~/filler 2>&-; ${STRICT_GATE}`)).toEqual(DENIED)
    expect(await tally()).toEqual({ whole: 1, dropped: 2 })
  })

  // The limit does not bind root, and counts all of a user's processes, so the test becomes a user who has none.
  // Bash tries for 15 s to start a process, which is too long to wait for here.
  const canLimit = process.platform === 'linux' && process.getuid?.() === 0 && way.kind !== 'bash'
  test.runIf(canLimit)('room for only a few processes changes nothing', async () => {
    // Node hangs for good when it cannot make its threads, so no real shipper may start here.
    const { home, run, project } = await homeUnder(way, { tap: { node: '/bin/true' } })
    chmodSync(dirname(home), 0o755)
    for (const limit of [1, 2, 3, 4, 5, 6]) {
      const user = 100_000 + (process.pid % 400) * 1000 + WAYS.indexOf(way) * 10 + limit
      execFileSync('chown', ['-R', String(user), home, project])
      const through = ['setpriv', `--reuid=${user}`, `--regid=${user}`, '--clear-groups', 'prlimit', `--nproc=${limit}`]
      const result = await run(`read -r line; echo "$line"; echo no >&2; exit 3`, { through })
      expect(result, `${limit}`).toEqual({ stdout: `${hookInput()}\n`, stderr: 'no\n', code: 3, signal: null })
    }
  })
})

test('a run whose input could not be kept at all is counted, and not judged as an unknown event', async () => {
  const failsOnInput = '#!/bin/sh\ncase $1 in *.in) cat; exit 1 ;; esac\nexec tee "$1"'
  const tee = join(writeFiles(scratchDir(), { tee: failsOnInput }), 'tee')
  expect(await tappedHome({ tap: { tee } }).run(STRICT_GATE, { stdin })).toEqual(DENIED)
  expect(await tally()).toEqual({ whole: 0, dropped: 1 })
})

test('endless output is passed on, and does not fill the disk', async () => {
  const { run } = tappedHome()
  expect((await run('head -c 70000000 /dev/zero')).stdout).toHaveLength(70_000_000)
  expect(await tally()).toEqual({ whole: 0, dropped: 1 })
})

test('a reused process id overwrites no waiting run', async () => {
  const earlierRun = 'for part in run end; do echo earlier >~/.gatewatch/spool/raw/$$-0.$part; done'
  await tappedHome().run('exit 2', { shell: [...after(earlierRun), '/bin/sh'] })
  expect(listCaptures()).toHaveLength(2)
  expect(await finishedRuns()).toMatchObject([{ verdict: 'block' }])
})

test('a run that SIGKILL ends before its limit is cancelled, and of unknown length', async () => {
  const hook = tappedHome().start('echo started; sleep 60')
  await new Promise((resolve) => hook.child.stdout.once('readable', resolve))
  hook.killGroup('SIGKILL')
  expect(await finishedRuns()).toMatchObject([{ verdict: 'cancelled', durationMs: null, stdout: expect.any(String) }])
})

describe('the raw backlog', () => {
  const tap = { maxBacklog: 3, node: '/bin/false' }

  test.each([
    ['never ran', () => {}],
    ['is frozen, or its id was reused', (lease: string) => writeLease(lease, process.pid, -1000)],
  ])('is bounded where the shipper %s, and each drop is counted', async (_state, prepare) => {
    const { run, state } = tappedHome({ shipper: true, tap })
    prepare(state('spool', 'lease'))
    for (let n = 0; n < 5; n++) expect(await run(STRICT_GATE, { stdin })).toEqual(DENIED)
    expect(await finishedRuns()).toHaveLength(3)
    expect(readLosses()).toMatchObject([{ kind: 'backlog', count: 2 }])
    expect(readdirSync(state('spool')).filter((name) => name.startsWith('claim-'))).toHaveLength(1)
  })

  test('is not bounded while a shipper lives', async () => {
    const { run } = tappedHome({ tap })
    for (let n = 0; n < 5; n++) await run('true')
    expect(await tally()).toEqual({ whole: 5, dropped: 0 })
  })
})

import { execFile, execFileSync } from 'node:child_process'
import { cpSync, existsSync, readFileSync, readlinkSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { saveDestination } from '@/hooks-client/api/destination'
import { liveShipper } from '@/hooks-client/shipper/lease'
import { shipContinuously, shipUntil } from '@/hooks-client/shipper/ship-until'
import { oldestUnshippedAt } from '@/hooks-client/spool/backlog'
import { installTap, refreshTap } from '@/hooks-client/tap/install-tap'
import { PROJECT_ROOT, scratchDir, writeFiles } from '../support/scratch'
import { standInServer } from '../support/stand-in-server'
import { removeState, tappedHome, writeCapture, writeLease } from '../support/tap'

/** An orphan stays in the process table until something reaps it. */
const isRunning = (pid: number) =>
  /^[^Z]/.test(
    execFileSync('sh', ['-c', `ps -o stat= -p ${pid} || :`])
      .toString()
      .trim(),
  )

async function setUp(tap = {}) {
  const [home, server] = [tappedHome({ shipper: true, tap }), await standInServer()]
  saveDestination(server.destination)
  const received = (count: number) => expect.poll(() => server.received.length).toBe(count)
  return { ...home, server, received }
}

test("the tap starts a shipper that takes nothing from the repo's environment", async () => {
  const { run, received, shipperPid } = await setUp()
  const elsewhere = await standInServer()
  const env = { GATEWATCH_URL: elsewhere.destination.url, NODE_OPTIONS: '--no-such-option', PATH: '/nowhere' }
  expect((await run('exit 2', { env })).code).toBe(2)
  await received(1)
  expect(elsewhere.requests).toBe(0)
  if (!existsSync('/proc/self')) return
  const proc = `/proc/${shipperPid()}`
  const names = readFileSync(`${proc}/environ`, 'utf8').match(/\w+(?==)/g)
  expect(names?.filter((name) => name !== 'NODE_EXTRA_CA_CERTS')).toEqual([
    'HOME',
    'PATH',
    'GATEWATCH_MANAGED_SETTINGS_DIR',
  ])
  const links = ['cwd', 'fd/0', 'fd/1', 'fd/2'].map((name) => readlinkSync(`${proc}/${name}`))
  expect(links).toEqual(['/', '/dev/null', '/dev/null', '/dev/null'])
})

test('50 hooks at once do not start 50 shippers', async () => {
  const folder = scratchDir()
  writeFiles(folder, { node: `#!/bin/sh\necho >>'${folder}/starts'; exec '${process.execPath}' "$@"` })
  const { run, received } = await setUp({ node: join(folder, 'node') })
  await Promise.all(Array.from({ length: 50 }, () => run('true')))
  await received(50)
  // Claims are by the ten seconds, and a burst may cross into the next.
  expect(statSync(join(folder, 'starts')).size).toBeLessThanOrEqual(3)
})

test('the next hook replaces a killed shipper, which leaves once ~/.gatewatch is deleted', async () => {
  const { run, received, shipperPid, state, server, home } = await setUp()
  for (const count of [1, 2]) {
    await run('true')
    await received(count)
  }
  const killed = shipperPid()
  process.kill(killed, 'SIGKILL')
  await expect.poll(() => isRunning(killed)).toBe(false)
  // As if its id had been reused, and its lease had run out.
  writeLease(state('spool', 'lease'), process.pid, -1000)
  await run('exit 2')
  await expect.poll(shipperPid).not.toBeOneOf([0, process.pid])

  const replacement = shipperPid()
  await expect.poll(() => server.received.at(-1)?.verdict).toBe('block')
  await expect.poll(oldestUnshippedAt).toBeNull()
  removeState(home)
  await expect.poll(() => isRunning(replacement)).toBe(false)
  expect(existsSync(state('spool'))).toBe(false)
})

test('the shipper still starts after the package that installed it is gone', async () => {
  const { run, received, state, env, server } = await setUp()
  const copy = writeFiles(scratchDir('package'), { 'package.json': { type: 'module' } })
  for (const part of ['cli', 'client'])
    cpSync(join(PROJECT_ROOT, 'dist', part), join(copy, 'dist', part), { recursive: true })
  rmSync(state('shipper.mjs'))
  const connect = [
    join(copy, 'dist/cli/gatewatch.js'),
    'connect',
    server.destination.url,
    '--token',
    server.destination.token,
  ]
  await promisify(execFile)(process.execPath, connect, { env })
  rmSync(copy, { recursive: true })
  await run('true')
  await received(1)
})

test.runIf(process.platform === 'linux')(
  'a Node that hangs at its start holds up no shipper, and is ended',
  async () => {
    const folder = scratchDir()
    writeFiles(folder, { node: `#!/bin/sh\necho $$ >'${folder}/pid'; exec sleep 60` })
    const { run, server } = await setUp({ node: join(folder, 'node') })
    await run('true')
    const hung = () => Number(readFileSync(join(folder, 'pid'), 'utf8'))
    await expect.poll(hung).toBeGreaterThan(0)
    await shipUntil(new AbortController().signal, 300)
    expect(server.received).toHaveLength(1)
    await expect.poll(() => isRunning(hung())).toBe(false)
  },
)

test('a shipper that has started outlives the signal that ends a Node that hung', async () => {
  const { run, received, shipperPid } = await setUp()
  await run('true')
  await received(1)
  const first = shipperPid()
  process.kill(first, 'SIGUSR2')
  await run('true')
  await received(2)
  expect([shipperPid(), isRunning(first)]).toEqual([first, true])
})

test('a shipper leaves when idle, and gives up its lease', async () => {
  const { home, server } = await setUp()
  writeCapture(home)
  await shipUntil(new AbortController().signal, 300)
  expect(server.received).toHaveLength(1)
  expect(liveShipper()).toBeNull()
})

test('the continuous shipper takes over from one that a tap started', async () => {
  const { run, received, shipperPid } = await setUp()
  await run('true')
  await received(1)
  const [earlier, stopping] = [shipperPid(), new AbortController()]
  const shipping = shipContinuously(stopping.signal)
  await expect.poll(() => isRunning(earlier)).toBe(false)
  await run('true')
  await received(2)
  expect(liveShipper()).toBe(process.pid)
  stopping.abort()
  await shipping
  expect(liveShipper()).toBeNull()
})

test('the tap is replaced by rename, only when it differs, and is not installed by a refresh', () => {
  const { state } = tappedHome({ tap: { node: "/an older/node's path" } })
  const inodes = [statSync(state('tap')).ino]
  for (const install of [refreshTap, installTap]) {
    install()
    inodes.push(statSync(state('tap')).ino)
  }
  expect(inodes.map((inode) => inode === inodes[0])).toEqual([true, false, false])
  expect(inodes[2]).toBe(inodes[1])
  rmSync(state('tap'))
  refreshTap()
  expect(existsSync(state('tap'))).toBe(false)
})

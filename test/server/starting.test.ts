import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, mkdirSync, readdirSync, statSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { POSTGRES } from '../support/postgres'
import { manyRuns } from '../support/runs'
import { CLI, scratchHome, writeFiles } from '../support/scratch'
import { startServer } from '../support/server'

const oneLine = (pattern: string) => ({
  code: 1,
  stdout: '',
  stderr: expect.stringMatching(`^gatewatch: ${pattern}.*\n$`),
})

test('a taken port gets one line', async () => {
  const holder = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => void holder.close())
  await once(holder, 'listening')
  const { port } = holder.address() as AddressInfo
  expect(await scratchHome().gatewatch(['--port', String(port)])).toEqual(oneLine(`Port ${port} is taken`))
})

test.skipIf(POSTGRES)('a second instance gets one line, and the first goes on', async () => {
  const first = await startServer()
  expect(await first.home.gatewatch(['--port', '0'])).toEqual(oneLine('Gatewatch is already running on .*gatewatch.db'))
  expect(await first.home.gatewatch(['token', 'list'])).toMatchObject({ code: 0 })
})

test.skipIf(POSTGRES)('a server that was killed leaves no lock behind', async () => {
  const first = await startServer()
  process.kill(first.pid, 'SIGKILL')
  expect(await (await startServer({ home: first.home })).api('/api/health')).toEqual({ status: 'ready' })
})

test.each([
  ['a home', '.', {}],
  ['a state folder', '.gatewatch', {}],
  ['a database’s folder', '.gatewatch', { GATEWATCH_TOKEN: 'given' }],
])('%s that cannot be written gets one line', (_, folder, extra) => {
  const { home, env } = scratchHome(extra)
  mkdirSync(join(home, folder), { recursive: true })
  chmodSync(join(home, folder), 0o500)
  onTestFinished(() => chmodSync(join(home, folder), 0o700))
  // Root may write anywhere until it gives up its capabilities.
  const powerless = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] : []
  const [file, ...args] = [...powerless, process.execPath, CLI, '--port', '0']
  const { status: code, stdout, stderr } = spawnSync(file as string, args, { env, encoding: 'utf8', timeout: 60_000 })
  expect({ code, stdout, stderr }).toEqual(oneLine('(?=.*EACCES).*\\.gatewatch'))
})

test.each([
  [{ GATEWATCH_DATABASE_URL: 'mysql://localhost/gatewatch' }, 'GATEWATCH_DATABASE_URL must be'],
  [{ GATEWATCH_DATABASE_URL: 'notes.txt' }, 'The database at .*notes.txt could not be opened: file is not a database'],
  [{ GATEWATCH_KEEP_INPUTS_DAYS: 'a month' }, 'GATEWATCH_KEEP_INPUTS_DAYS must be'],
])('the setting %o gets one line', async (env, message) => {
  const { home, gatewatch } = scratchHome(env)
  writeFiles(home, { 'notes.txt': 'Not a database. '.repeat(100) })
  expect(await gatewatch(['--port', '0'])).toEqual(oneLine(message))
})

test('PostgreSQL being down gets one line, without the password', async () => {
  const { home, gatewatch } = scratchHome()
  const env = { GATEWATCH_DATABASE_URL: `postgresql://me:hunter2@localhost/gates?host=${home}` }
  const result = await gatewatch(['--port', '0'], { env })
  expect(result).toEqual(oneLine('The database at postgresql://localhost/gates could not be opened'))
  expect(result.stderr).not.toContain('hunter2')
})

test('everything that a server keeps is private to the user', async () => {
  const home = scratchHome()
  const state = join(home.home, '.gatewatch')
  mkdirSync(state, { mode: 0o755 })
  const server = await startServer({ home })
  await server.api('/api/v1/runs', { runs: manyRuns(300) })
  await home.gatewatch(['backup'])
  const names = ['.', ...readdirSync(state, { recursive: true, encoding: 'utf8' })]
  expect(names).toEqual(expect.arrayContaining(['token', 'backups']))
  expect(names.filter((name) => (statSync(join(state, name), { throwIfNoEntry: false })?.mode ?? 0) & 0o077)).toEqual(
    [],
  )
})

import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, statSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { launchd } from '@/cli/service/launchd'
import { CLI, scratchDir, scratchHome, writeFiles } from '../support/scratch'

// Stand-ins, so that no test reaches the developer's own service manager. They log their words, and fail on $FAILS.
const SYSTEMCTL = `#!/bin/sh
[ "$2" = "$FAILS" ] && { echo 'It went wrong.' >&2; exit 1; }
case "$*" in
  *MainPID*) cat "$HOME/pid" 2>/dev/null || echo 0 ;;
  *UnitFileState*) echo enabled ;;
  *Version*) ;;
  *) echo "$*" >>"$HOME/calls"; [ "$2" != restart ] || echo 4242 >"$HOME/pid" ;;
esac
`
const LAUNCHCTL = `#!/bin/sh
[ "$1" = print ] && exec cat "$HOME/job"
echo "$1" >>"$HOME/calls"
case "$1" in bootstrap) printf 'state = running\\n\\tpid = 4242\\n' >"$HOME/job" ;; bootout) rm "$HOME/job" ;; esac
`
const AWKWARD = 'a "b" \\ 100% $c <d> & é'
const has = (program: string) => !spawnSync(program, ['--version']).error

async function aPort(isKept = false) {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const port = String(Object(server.address()).port)
  if (isKept) onTestFinished(() => void server.close())
  else await once(server.close(), 'close')
  return port
}

describe.runIf(process.platform === 'linux')('with systemd', () => {
  function machine(env = {}) {
    const bin = writeFiles(scratchDir(), { systemctl: SYSTEMCTL, loginctl: '#!/bin/sh\necho no\n' })
    const { home, gatewatch } = scratchHome({ PATH: `${bin}:${process.env.PATH}`, ...env })
    const service = (args, more = {}) => gatewatch(['service', ...args], { env: more })
    const unit = join(home, '.config/systemd/user/gatewatch.service')
    return { home, service, unit, calls: () => readFileSync(join(home, 'calls'), 'utf8').trim().split('\n') }
  }

  test('installs, reports and removes a unit that keeps the settings and no more', async () => {
    const env = { GATEWATCH_TOKEN: AWKWARD, GATEWATCH_DATABASE_URL: 'data.db', ANTHROPIC_API_KEY: 'secret' }
    const { home, service, unit, calls } = machine(env)
    expect(await service(['status'])).toMatchObject({ code: 1, stderr: expect.stringContaining('No service') })
    const port = await aPort()
    expect((await service(['install', '--port', port])).stdout).toContain('loginctl enable-linger')
    const text = readFileSync(unit, 'utf8')
    expect(text).toContain(`"${CLI}" "start" "--no-open" "--host" "127.0.0.1" "--port" "${port}"\n`)
    expect(text).toContain(String.raw`Environment="GATEWATCH_TOKEN=a \"b\" \\ 100%% $c <d> & é"`)
    expect(text).toContain(`"GATEWATCH_DATABASE_URL=${home}/data.db"`)
    expect(text).not.toContain('secret')
    expect(statSync(unit).mode & 0o777).toBe(0o600)
    if (has('systemd-analyze')) {
      const options = { env: { ...process.env, XDG_RUNTIME_DIR: home }, encoding: 'utf8' } as const
      const { status, stderr } = spawnSync('systemd-analyze', ['verify', '--user', unit], options)
      expect([status, stderr]).toEqual([0, expect.not.stringContaining('gatewatch.service')])
    }
    expect(await service(['status'])).toMatchObject({ code: 0, stdout: expect.stringContaining('process 4242') })
    expect((await service(['uninstall'])).code).toBe(0)
    expect(existsSync(unit)).toBe(false)
    expect(calls().map((call) => call.split(' ')[1])).toEqual([
      'daemon-reload',
      'enable',
      'restart',
      'disable',
      'daemon-reload',
    ])
  })

  test('a connected machine goes on sending to its server', async () => {
    const { home, service, unit } = machine()
    writeFiles(home, { '.gatewatch/server.json': { url: 'http://127.0.0.1:9', token: 't' } })
    await service(['install'])
    expect(readFileSync(unit, 'utf8')).toContain(`"${CLI}" "collect"\n`)
  })

  test('a failure is one line, and leaves the files as they were', async () => {
    const { service, unit } = machine()
    const install = async (FAILS, port) => {
      const { code, stderr } = await service(['install', '--port', port ?? (await aPort())], { FAILS })
      return [code, stderr]
    }
    const failure = (cause) => [1, expect.stringMatching(new RegExp(`^gatewatch: .*${cause}.*\n$`))]
    expect(await install('show')).toEqual(failure('Without systemd'))
    expect(await install('', await aPort(true))).toEqual(failure('is taken'))
    expect(await install('restart')).toEqual(failure('It went wrong. Nothing was installed'))
    expect(existsSync(unit)).toBe(false)
    await install('')
    const working = readFileSync(unit, 'utf8')
    expect(await install('enable')).toEqual(failure('put back'))
    expect(readFileSync(unit, 'utf8')).toBe(working)
  })
})

test.runIf(has('python3'))('a launchd agent’s file reads back as the job', () => {
  const job = { words: ['/My Apps/node', AWKWARD], env: { GATEWATCH_TOKEN: AWKWARD } }
  const read = 'import json, plistlib, sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))'
  const { stdout } = spawnSync('python3', ['-c', read], { input: launchd().describe(job), encoding: 'utf8' })
  expect(JSON.parse(stdout)).toMatchObject({
    ProgramArguments: job.words,
    EnvironmentVariables: job.env,
    RunAtLoad: true,
  })
})

test('launchd is given the agent afresh each time', async () => {
  const home = writeFiles(scratchDir(), { launchctl: LAUNCHCTL })
  const { HOME, PATH } = process.env
  onTestFinished(() => void Object.assign(process.env, { HOME, PATH }))
  Object.assign(process.env, { HOME: home, PATH: `${home}:${PATH}` })
  const manager = launchd()
  await manager.start()
  await manager.start()
  expect(manager.runningPid()).toBe(4242)
  manager.stop()
  expect(manager.runningPid()).toBeNull()
  expect(readFileSync(join(home, 'calls'), 'utf8')).toBe('enable\nbootstrap\nbootout\nenable\nbootstrap\nbootout\n')
})

import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { refreshTap, renderTap, setUpTap } from '@/hooks-client/tap/install-tap'
import { findTapFault } from '@/hooks-client/tap/tap-fault'
import { tryTap } from '@/hooks-client/tap/try-tap'
import { CLI, scratchDir, scratchHome, writeFiles } from '../support/scratch'
import { CAN_MOUNT } from '../support/small-disk'
import { tappedHome } from '../support/tap'

const DENY = 'cat >/dev/null; echo no >&2; exit 2'
const QUOTED_DENY = `[ -s ~/.gatewatch/tap ] && set -- ~/.gatewatch/tap; exec /bin/sh "$@" -c '${DENY}'`
const SWALLOWS = 'exec cat >/dev/null'

const teeThat = (script: string) => join(writeFiles(scratchDir(), { tee: `#!/bin/sh\n${script}\n` }), 'tee')

test('this tap passes, and its trial records nothing and leaves nothing', () => {
  const { state, env } = tappedHome()
  process.env.TMPDIR = env.TMPDIR
  expect(findTapFault()).toBeNull()
  setUpTap()
  expect([readdirSync(state('spool', 'raw')), readdirSync(env.TMPDIR)]).toEqual([[], []])
})

test.each([
  ['loses a deny', { tap: 'exit 0' }, /a deny gives \(exit 0\) in place of \(exit 2, stderr "no\\n"\)/],
  ['blocks a pass', { record: 'cat >/dev/null; echo no >&2; exit 2' }, /a pass gives \(exit 2/],
  ['adds to stderr', { record: 'echo oops >&2' }, /stderr "oops\\nno\\n"/],
])('a tap that %s fails', (_, scripts, difference) => {
  expect(tryTap({ ...renderTap(), ...scripts })).toMatch(difference)
})

test('a tap that holds a stream open fails, and what it left is ended', async () => {
  const pids = join(scratchDir(), 'pids')
  expect(tryTap({ ...renderTap(), record: `sleep 600 & echo $! >>'${pids}'` })).toMatch(/no end within/)
  const list = readFileSync(pids, 'utf8').trim().replaceAll('\n', ',')
  await expect.poll(() => String(spawnSync('ps', ['-o', 'stat=', '-p', list]).stdout)).not.toMatch(/^\s*[^Z\s]/m)
})

test('a failed trial takes the tap out, so both wrappers run plain, and a later start brings it back', async () => {
  const { state, run, runPlain } = tappedHome()
  expect(() => setUpTap({ tee: teeThat(SWALLOWS) })).toThrow(/^The tap is left out.*a deny gives[^\n]*$/)
  expect([existsSync(state('tap')), existsSync(state('record'))]).toEqual([false, false])
  const plain = await runPlain(DENY)
  expect([await run(DENY), await runPlain(QUOTED_DENY)]).toEqual([plain, plain])
  expect(readdirSync(state('spool', 'raw'))).toEqual([])

  refreshTap()
  expect([existsSync(state('tap')), existsSync(state('tap-left-out'))]).toEqual([true, false])
})

test('where no trial can be run, a start keeps the tap that is there', () => {
  const { state, env } = tappedHome({ tap: { node: '/an/older/node' } })
  process.env.TMPDIR = join(env.TMPDIR, 'missing')
  const told = vi.spyOn(console, 'error').mockImplementation(() => {})
  refreshTap()
  process.env.TMPDIR = env.TMPDIR
  expect(told.mock.calls).toEqual([[expect.stringMatching(/not brought up to date.*ENOENT/)]])
  expect(readFileSync(state('tap'), 'utf8')).toContain('/an/older/node')
})

test('status and doctor name an installed tap that changes gates, and install mends it', async () => {
  const { state, gatewatch } = tappedHome()
  // A pass that doctor remembers is of that tap alone.
  expect((await gatewatch(['doctor'])).code).toBe(0)
  writeFileSync(state('tap'), 'exit 0\n')
  const named = { code: 1, stdout: expect.stringContaining('The installed tap changes gates') }
  expect([await gatewatch(['status']), await gatewatch(['doctor'])]).toMatchObject([named, named])
  expect((await gatewatch(['install', '--yes'])).code).toBe(0)
  expect(await gatewatch(['doctor', '--json'])).toMatchObject({ code: 0, stdout: expect.not.stringContaining('tap') })
})

describe.runIf(CAN_MOUNT)('on a machine whose tee loses what it is given', () => {
  test('install wraps nothing, writes nothing and says why in one line', () => {
    const { home, env } = scratchHome()
    const settings = JSON.stringify({ hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: DENY }] }] } })
    const repo = writeFiles(scratchDir(), { '.claude/settings.json': settings })
    const there = ['--map-root-user', '--mount', 'sh', '-c', 'mount --bind "$0" /usr/bin/tee && exec "$@"']
    const args = [...there, teeThat(SWALLOWS), process.execPath, CLI, 'install', repo, '--yes']
    const { status, stderr } = spawnSync('unshare', args, { env, encoding: 'utf8' })
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^gatewatch: The tap is left out[^\n]+\n$/)])
    expect(readFileSync(join(repo, '.claude/settings.json'), 'utf8')).toBe(settings)
    expect(readdirSync(home)).toEqual([])
  })
})

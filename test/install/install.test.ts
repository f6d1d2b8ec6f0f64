import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { applyChanges } from '@/hooks-client/install/apply'
import { planRewrite } from '@/hooks-client/install/plan'
import { resolveScope } from '@/hooks-client/install/scope'
import { aRepo, hookScript, hooksOn, LOCAL_SETTINGS, SETTINGS, useHome } from '../support/project'
import { scratchDir, scratchHome, writeFiles } from '../support/scratch'
import { quotedWrapper } from '../support/tap'

const read = (dir: string, file = SETTINGS) => readFileSync(join(dir, file), 'utf8')
const commandsOf = (dir: string, file = SETTINGS) =>
  JSON.parse(read(dir, file)).hooks.Stop[0].hooks.map((hook) => hook.command)

/** A home with a folder of repos, each with these Stop commands. */
function setUp(repos: Record<string, string[]>, userCommands: string[] = []) {
  const scratch = scratchHome()
  const work = join(scratch.home, 'my work')
  if (userCommands.length > 0) writeFiles(scratch.home, { [SETTINGS]: hooksOn('Stop', userCommands) })
  const dirs = Object.entries(repos).map(([name, commands]) =>
    aRepo({ [SETTINGS]: hooksOn('Stop', commands) }, join(work, name)),
  )
  return { ...scratch, work, dirs }
}

test('a folder wraps its repos and not the user’s settings; no folder then covers both', async () => {
  const { gatewatch, home, work, dirs } = setUp({ a: ['one'], b: ['two'] }, ['mine'])
  writeFiles(dirs[0], { [LOCAL_SETTINGS]: hooksOn('Stop', 'local') })
  const { stdout, code } = await gatewatch(['install', work, '--yes'])
  expect([code, stdout]).toEqual([0, expect.stringContaining('Wrapped 3 hooks in 3 files.')])
  expect([commandsOf(dirs[1]), commandsOf(dirs[0], LOCAL_SETTINGS), commandsOf(home)]).toEqual([
    [wrapCommand('two')],
    [wrapCommand('local')],
    ['mine'],
  ])
  expect(existsSync(join(home, '.gatewatch/tap'))).toBe(true)
  expect(stdout).toContain('Not included: 1 hook of your own settings and plugins.')

  await gatewatch(['install', '--yes'])
  expect(commandsOf(home)).toEqual([wrapCommand('mine')])
  await gatewatch(['uninstall', '--yes'])
  expect([home, ...dirs].map((dir) => commandsOf(dir))).toEqual([['mine'], ['one'], ['two']])
})

test('a dry run, or no terminal and no --yes, shows the diff and changes nothing', async () => {
  const { gatewatch, home, work, dirs } = setUp({ a: ['one'] })
  const dry = await gatewatch(['install', work, '--dry-run', '--yes'])
  const unasked = await gatewatch(['install', work])
  for (const { stdout } of [dry, unasked]) expect(stdout).toMatch(/- "command": "one"\n\+ "command": "test -s ~/)
  expect([dry.code, unasked.code]).toEqual([0, 1])
  expect(unasked.stderr).toMatch(/Nothing was changed.*--yes/)
  expect(commandsOf(dirs[0])).toEqual(['one'])
  expect(existsSync(join(home, '.gatewatch'))).toBe(false)
})

test('hooks that came wrapped still get their tap', async () => {
  const { gatewatch, home, work } = setUp({ a: [wrapCommand('one')] })
  expect((await gatewatch(['install', work, '--yes'])).stdout).toContain('Already wrapped: 1 hook.')
  expect(existsSync(join(home, '.gatewatch/tap'))).toBe(true)
})

test('uninstall keeps edits made since, inside the command too', async () => {
  const { gatewatch, work, dirs } = setUp({ a: ['one', 'two'] })
  await gatewatch(['install', work, '--yes'])
  const edited = JSON.parse(read(dirs[0]).replace('two"', 'two --strict"'))
  edited.hooks.Stop[0].hooks.unshift({ type: 'command', command: 'new' })
  writeFileSync(join(dirs[0], SETTINGS), JSON.stringify({ model: 'opus', ...edited }))
  await gatewatch(['uninstall', work, '--yes'])
  expect(read(dirs[0])).toBe(JSON.stringify({ model: 'opus', ...hooksOn('Stop', ['new', 'one', 'two --strict']) }))
})

test('files that Claude Code rejects, or that are not UTF-8, are reported and left alone', async () => {
  const { gatewatch, work, dirs } = setUp({ bad: [], latin: [], good: ['one'] })
  writeFiles(dirs[0], { [SETTINGS]: hooksOn('PreToolUse', ['fine', { command: 'x', timeout: '5' }]) })
  writeFileSync(join(dirs[1], SETTINGS), JSON.stringify(hooksOn('Stop', 'echo é')), 'latin1')
  const bytes = () => dirs.slice(0, 2).map((dir) => readFileSync(join(dir, SETTINGS)))
  const before = bytes()
  const { stdout } = await gatewatch(['install', work, '--yes'])
  expect(stdout).toMatch(/bad\/.claude\/settings.json:13: Claude Code rejects this file: "timeout"/)
  expect(stdout).toMatch(/latin\/.*not saved as UTF-8/)
  expect(bytes()).toEqual(before)
  expect(commandsOf(dirs[2])).toEqual([wrapCommand('one')])
})

test('gates that would notice, and hooks with no shell command, are left alone with the reason', async () => {
  const { gatewatch, work, dirs } = setUp({ a: [] })
  const entries = [
    'kill -0 $PPID',
    hookScript('reads.sh'),
    { command: '${CLAUDE_PROJECT_DIR}/.claude/hooks/bare.sh', args: [] },
    { command: 'Get-Date', shell: 'powershell' },
    `cd /tmp; ${wrapCommand('a')}`,
    hookScript('plain.sh'),
  ]
  writeFiles(dirs[0], {
    [SETTINGS]: hooksOn('Stop', entries),
    '.claude/hooks/reads.sh': '#!/bin/sh\n. "$(dirname "$0")/lib.sh"',
    '.claude/hooks/bare.sh': 'exit 2',
    '.claude/hooks/lib.sh': 'input=$(cat /dev/stdin)',
    '.claude/hooks/plain.sh': '#!/bin/sh\n# not /dev/stdin\ncat >/dev/null',
  })
  const { stdout } = await gatewatch(['install', work, '--yes'])
  for (const reason of [
    'uses $PPID',
    ...(process.platform === 'linux' ? ['lib.sh uses /dev/stdin'] : []),
    'no #! line',
    'PowerShell',
    'edited by hand',
    process.platform === 'linux' ? 'Wrapped 1 hook ' : 'Wrapped 2 hooks ',
  ]) {
    expect(stdout).toContain(reason)
  }
  expect(commandsOf(dirs[0]).at(-1)).toBe(wrapCommand(hookScript('plain.sh')))
})

const launching = (script: string) =>
  `python3 -c "import os,runpy;runpy.run_path(os.path.join(os.environ['CLAUDE_PROJECT_DIR'],'.claude','hooks','${script}'))"`

test.each([
  [launching('reads.py'), 'linux', 'reads.py uses /dev/stdin'],
  [launching('reads.py'), 'darwin', null],
  [launching('plain.py'), 'linux', null],
  [launching('elsewhere.py'), 'linux', 'starts elsewhere.py, which could not be found'],
  [`node -e "require(process.env.CLAUDE_PROJECT_DIR + '/.claude/hooks/parent.js')"`, 'darwin', 'uses process.ppid'],
  [`node -e "if (require('fs').readFileSync(0, 'utf8').includes('setup.py')) process.exit(2)"`, 'linux', null],
  ['# ./guard.sh', 'linux', "the wrapper's exit status"],
  ['exit $?', 'linux', "the wrapper's exit status"],
  ['# Why.\n./guard.sh; exit $?', 'linux', null],
])('%s, on %s, is left alone for: %s', (command, platform, reason) => {
  useHome()
  const repo = aRepo({
    [SETTINGS]: hooksOn('Stop', command),
    '.claude/hooks/reads.py': 'open("/dev/stdin").read()',
    '.claude/hooks/plain.py': 'import sys; sys.stdin.read()',
    '.claude/hooks/parent.js': 'process.ppid',
  })
  const pretence = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform as NodeJS.Platform)
  onTestFinished(() => pretence.mockRestore())
  const { leftAlone, changes } = planRewrite('install', resolveScope([repo]))
  expect(leftAlone).toMatchObject(reason ? [{ reason: expect.stringContaining(reason) }] : [])
  expect(changes).toHaveLength(reason ? 0 : 1)
})

test('an older wrapper stays on a command whose twin keeps one', async () => {
  const { gatewatch, work, dirs } = setUp({ a: [quotedWrapper('relay'), quotedWrapper('own')] }, [
    quotedWrapper('relay'),
  ])
  expect((await gatewatch(['install', work, '--yes'])).stdout).toContain('stays in its older wrapper')
  expect(commandsOf(dirs[0])).toEqual([quotedWrapper('relay'), wrapCommand('own')])
})

test('a command is never parted from its twin, in either direction', async () => {
  const { gatewatch, home, work, dirs } = setUp({ a: ['relay', 'own'] }, ['relay'])
  expect((await gatewatch(['install', work, '--yes'])).stdout).toMatch(
    /relay: the same command stays unwrapped in .*run twice/,
  )
  expect(commandsOf(dirs[0])).toEqual(['relay', wrapCommand('own')])

  await gatewatch(['install', '--yes'])
  expect([commandsOf(home)[0], commandsOf(dirs[0])[0]]).toEqual([wrapCommand('relay'), wrapCommand('relay')])
  await gatewatch(['uninstall', work, '--yes'])
  expect(commandsOf(dirs[0])).toEqual([wrapCommand('relay'), 'own'])
})

test('a twin that cannot be rewritten holds back the user’s copy, and so every other repo’s', async () => {
  const { gatewatch, home, work, dirs } = setUp({ a: [], b: ['relay'] }, ['relay'])
  writeFiles(home, { 'managed/managed-settings.json': hooksOn('PreToolUse', 'relay') })
  for (const dir of [home, dirs[1]]) writeFiles(dir, { [SETTINGS]: hooksOn('PreToolUse', 'relay') })
  const { stdout } = await gatewatch(['install', work, join(home, '.claude'), '--yes'])
  expect(stdout).toContain('No hook to wrap.')
  expect(stdout.match(/would run twice/g)).toHaveLength(2)
})

test('a linked file stays a link, keeps its mode, and is wrapped once', async () => {
  const { gatewatch, home, work } = setUp({})
  const shared = join(writeFiles(home, { 'shared.json': hooksOn('Stop', 'one') }), 'shared.json')
  chmodSync(shared, 0o600)
  for (const name of ['a', 'b']) {
    mkdirSync(join(aRepo({}, join(work, name)), '.claude'))
    symlinkSync(shared, join(work, name, SETTINGS))
  }
  await gatewatch(['install', work, '--yes'])
  expect(commandsOf(join(work, 'a'))).toEqual([wrapCommand('one')])
  expect([lstatSync(join(work, 'b', SETTINGS)).isSymbolicLink(), statSync(shared).mode & 0o777]).toEqual([true, 0o600])
})

test('a file edited while the diff was on screen stops the whole change', () => {
  const dir = writeFiles(scratchDir(), { a: 'old', b: 'edited' })
  const changes = ['a', 'b'].map((name) => ({ file: join(dir, name), before: 'old', after: 'new', hooks: 1 }))
  expect(() => applyChanges(changes)).toThrow(/edited after the diff.*No file was changed/)
  expect([read(dir, 'a'), read(dir, 'b')]).toEqual(['old', 'edited'])
})

test('a folder with no repo is an error that names it', async () => {
  const { code, stderr } = await scratchHome().gatewatch(['install', scratchDir('empty'), '--yes'])
  expect([code, stderr]).toEqual([1, expect.stringMatching(/No repo .* under .*empty-/)])
})

import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import { addGate } from '@/cli/gate-kit/add-gate'
import { enforce } from '@/cli/modes/enforce'
import { pause } from '@/cli/modes/pause'
import { trial } from '@/cli/modes/trial'
import { rewriteHooks } from '@/cli/settings/rewrite-hooks'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { projectGates } from '@/gate-kit/gate-tests/project-gates'
import { planRollout } from '@/gate-kit/rollout/plan-rollout'
import { applyAddition, planAddition } from '@/gate-kit/starter-gates/plan-addition'
import { Examiner } from '@/hooks-client/doctor/examine'
import { takeInventory } from '@/hooks-client/inventory/take-inventory'
import { allPeriods } from '@/hooks-client/modes/periods'
import { modeOf } from '@/hooks-client/settings/mode-of'
import { Scanner } from '@/hooks-client/settings/scanner'
import { aRepo, frontmatter, hookScript, hooksOn, installPlugin, SETTINGS, useHome } from '../support/project'
import { writeFiles } from '../support/scratch'

// The tap's own trial starts a dozen shells, and test/modes/muted-runs.test.ts runs the tap for real.
vi.mock('@/hooks-client/tap/try-tap', () => ({ tryTap: () => null }))

const GUARD = hookScript('guard.sh')
const OLD = '#!/bin/sh\nexit 2\n'
const NEW = '#!/bin/sh\nexit 0\n'
const SCRIPTS = { '.claude/hooks/guard.sh': OLD, '.claude/hooks/next.sh': NEW }
const NEXT = { command: '.claude/hooks/next.sh', yes: true }
const YES = { yes: true }
const TWO_HOURS = { for: 7200, yes: true }

let home: string
let printed: string
beforeEach(() => {
  home = useHome()
  printed = ''
  vi.spyOn(process, 'cwd').mockReturnValue(home)
  vi.spyOn(console, 'log').mockImplementation((text = '') => {
    printed += `${text}\n`
  })
})
afterEach(() => {
  process.exitCode = 0
  vi.unstubAllEnvs()
})

const read = (dir: string, file = SETTINGS) => readFileSync(join(dir, file), 'utf8')
const guarded = (entries: Parameters<typeof hooksOn>[1] = wrapCommand(GUARD), files = {}) =>
  aRepo({ ...SCRIPTS, [SETTINGS]: hooksOn('PreToolUse', entries, 'Bash'), ...files })
const handlersIn = (dir: string) => new Scanner().projects(dir).flatMap(({ handlers }) => handlers)
const modesIn = (dir: string) => handlersIn(dir).map((handler) => modeOf(handler)?.name ?? 'enforced')
const periodsOf = (dir: string) => allPeriods().find(({ repo }) => repo === dir)?.periods ?? []

describe('pause', () => {
  test('holds in the chosen repo alone, with its end and its limit, and enforce gives back the same bytes', async () => {
    const [shop, blog] = [guarded({ command: wrapCommand(GUARD), timeout: 7 }), guarded()]
    const before = read(shop)
    const start = Date.now()
    await pause('guard', [shop], TWO_HOURS)
    const [handler] = handlersIn(shop)
    expect(handler.command).toBe(GUARD)
    expect(modeOf(handler)).toMatchObject({ name: 'paused', limit: 7 })
    expect(modeOf(handler).until).toBeGreaterThanOrEqual(start + 7_200_000)
    expect(modeOf(handler).until).toBeLessThanOrEqual(Date.now() + 7_201_000)
    expect(modesIn(blog)).toEqual(['enforced'])
    expect(periodsOf(shop)).toMatchObject([{ mode: 'paused', by: expect.any(String), ending: null }])

    await enforce('guard', [shop], YES)
    expect(read(shop)).toBe(before)
    expect(periodsOf(shop)).toMatchObject([{ mode: 'paused', ending: 'enforced' }])
    expect(periodsOf(shop)[0].until).toBeLessThanOrEqual(Date.now())
  })

  const entry = `{"type":"command","command":${JSON.stringify(GUARD)}}`
  test.each([
    ['JSON with a mark and CRLF', SETTINGS, `\ufeff{\r\n\t"hooks":{"Stop":[{"hooks":[\r\n${entry}]}]}\r\n}`],
    ['frontmatter', '.claude/agents/helper.md', frontmatter('PreToolUse', '.claude/hooks/guard.sh')],
    ['Gemini, with a comment', '.gemini/settings.json', `{// ours\n"hooks":{"BeforeTool":[{"hooks":[${entry}]}]}}`],
    [
      'Copilot',
      '.github/hooks/a.json',
      '{"version":1,"hooks":{"preToolUse":[{"type":"command","bash":"./guard.sh"}]}}',
    ],
  ])('wraps a plain hook in %s; install keeps the pause, and uninstall restores the file', async (_, file, text) => {
    const dir = aRepo({ ...SCRIPTS, [file]: text })
    await pause('guard', [dir], TWO_HOURS)
    await rewriteHooks('install', [dir], YES)
    expect(modesIn(dir)).toEqual(['paused'])
    await rewriteHooks('uninstall', [dir], YES)
    expect(read(dir, file)).toBe(text)
    expect(periodsOf(dir)).toMatchObject([{ ending: 'enforced' }])
  })

  test("a plugin's gate is paused everywhere or not at all, and cannot go on trial", async () => {
    const hooks = hooksOn('PreToolUse', '${CLAUDE_PLUGIN_ROOT}/guard.sh')
    writeFiles(home, { [SETTINGS]: installPlugin(home, { 'hooks/hooks.json': hooks, 'guard.sh': OLD }) })
    const dir = aRepo()
    await expect(pause('kit:guard', [dir], TWO_HOURS)).rejects.toThrow('Name no folder to change it everywhere.')
    await expect(trial('kit:guard', [], YES)).rejects.toThrow('it is in a plugin')
    await pause('kit:guard', [], TWO_HOURS)
    expect(printed).toContain('Paused kit:guard in every repo')
    expect(handlersIn(dir)).toMatchObject([{ command: '# plugin kit\n${CLAUDE_PLUGIN_ROOT}/guard.sh' }])
    expect(modesIn(dir)).toEqual(['paused'])
  })

  test.each([
    ['exec form', SETTINGS, hooksOn('PreToolUse', { command: './guard.sh', args: [] }), 'it has "args"'],
    ['Codex', '.codex/hooks.json', hooksOn('PreToolUse', './guard.sh'), 'Codex turns off a hook'],
    ['a hook that makes worktrees', SETTINGS, hooksOn('WorktreeCreate', './guard.sh'), 'relies on what'],
    ['another name', SETTINGS, hooksOn('Stop', './other.sh'), 'No gate named guard runs there. The gates are: other.'],
  ])('is refused for %s, in one line', async (_, file, settings, cause) => {
    const dir = aRepo({ [file]: settings })
    const before = read(dir, file)
    const { message } = await pause('guard', [dir], TWO_HOURS).catch((error) => error)
    expect(message).toContain(cause)
    expect(message).not.toContain('\n')
    expect(read(dir, file)).toBe(before)
  })

  test('is refused where the same command in the user settings would go on blocking', async () => {
    writeFiles(home, { [SETTINGS]: hooksOn('PreToolUse', wrapCommand(GUARD)) })
    const dir = guarded()
    await expect(pause('guard', [dir], TWO_HOURS)).rejects.toThrow('left alone')
    expect(modesIn(dir)).toEqual(['enforced', 'enforced'])
  })

  test('through a linked file, is recorded in each repo that it reaches', async () => {
    const [shop, blog] = [guarded(), aRepo()]
    mkdirSync(join(blog, '.claude'))
    symlinkSync(join(shop, SETTINGS), join(blog, SETTINGS))
    await pause('guard', [shop, blog], TWO_HOURS)
    expect([shop, blog].map((dir) => periodsOf(dir).length)).toEqual([1, 1])
  })
})

describe('a candidate', () => {
  test.each([
    ['indented', (settings) => `${JSON.stringify(settings, null, 2)}\n`],
    ['on one line', (settings) => JSON.stringify(settings).replaceAll('},{', '}, {')],
  ])('stands beside the live entry, and dropping it gives back the same bytes (%s)', async (_, spell) => {
    for (const entries of [[GUARD], [GUARD, './log.sh'], ['./log.sh', GUARD]]) {
      const wrapped = entries.map((command) => ({ command: wrapCommand(command), statusMessage: 'Checking' }))
      const before = spell(hooksOn('PreToolUse', wrapped))
      const dir = aRepo({ ...SCRIPTS, [SETTINGS]: before })
      await trial('guard', [dir], { command: 'echo "it\'s" first', yes: true })
      await trial('guard', [dir], NEXT)
      const candidate = handlersIn(dir)[entries.indexOf(GUARD) + 1]
      expect(candidate).toMatchObject({ command: hookScript('next.sh'), statusMessage: null })
      expect(modeOf(candidate)).toEqual({ name: 'candidate', gate: 'guard', limit: 600 })
      await trial('guard', [dir], { drop: true, yes: true })
      expect(read(dir)).toBe(before)
      expect(periodsOf(dir).map(({ ending }) => ending)).toEqual(['dropped', 'dropped'])
    }
  })

  test('is refused where it could not start', async () => {
    const dir = guarded(undefined, { 'plain.sh': 'exit 0\n' })
    await expect(trial('guard', [dir], { command: './none.sh', yes: true })).rejects.toThrow('none.sh is not there')
    await expect(trial('guard', [dir], { command: './plain.sh', yes: true })).rejects.toThrow('is not executable')
    await expect(trial('guard', [dir], { command: ' ', yes: true })).rejects.toThrow('plain shell command')
  })

  test('that is another script takes the place of the live script, of which a copy is kept, and ends a pause', async () => {
    const dir = guarded()
    const before = read(dir)
    await pause('guard', [dir], TWO_HOURS)
    await trial('guard', [dir], NEXT)
    expect(modesIn(dir)).toEqual(['paused', 'candidate'])
    await enforce('guard', [dir], YES)
    expect([read(dir), read(dir, '.claude/hooks/guard.sh')]).toEqual([before, NEW])
    expect(read(home, /The old one is in ~\/(\S+)\.$/m.exec(printed)[1])).toBe(OLD)
    expect(periodsOf(dir).map(({ ending }) => ending)).toEqual(['enforced', 'enforced'])
  })

  test.each([
    ['has other arguments', `${hookScript('next.sh')} --lenient`, {}],
    ['finds files beside itself in another folder', '"$CLAUDE_PROJECT_DIR"/b.sh', { 'b.sh': '#!/bin/sh\ncd ${0%/*}' }],
    [
      'would also change a gate that never tried it',
      hookScript('next.sh'),
      { '.claude/settings.local.json': hooksOn('Stop', `${GUARD} stop`) },
    ],
    [
      'would also change a gate that sources the live script',
      hookScript('next.sh'),
      {
        '.claude/settings.local.json': hooksOn('Stop', hookScript('done.sh')),
        '.claude/hooks/done.sh': '#!/bin/sh\n. "$(dirname "$0")/guard.sh"\n',
      },
    ],
    [
      'starts the live script, and so would start itself,',
      hookScript('next.sh'),
      { '.claude/hooks/next.sh': '#!/bin/sh\ngrep -q draft || exec "${0%/*}/guard.sh"\n' },
    ],
  ])('that %s takes the place of the live command', async (_, command, files) => {
    const dir = guarded({ command: wrapCommand(GUARD), statusMessage: 'Checking' }, files)
    await trial('guard', [dir], { command, yes: true })
    await enforce('guard', [dir], YES)
    expect(JSON.parse(read(dir))).toEqual(
      hooksOn('PreToolUse', { command: wrapCommand(command), statusMessage: 'Checking' }, 'Bash'),
    )
    expect(read(dir, '.claude/hooks/guard.sh')).toBe(OLD)
  })

  test('that only names the live script in a message that they share takes its place', async () => {
    const script = (status) => `#!/bin/sh\necho 'guard.sh says no' >&2\nexit ${status}\n`
    const dir = guarded(undefined, { '.claude/hooks/guard.sh': script(2), '.claude/hooks/next.sh': script(0) })
    await trial('guard', [dir], NEXT)
    await enforce('guard', [dir], YES)
    expect(read(dir, '.claude/hooks/guard.sh')).toBe(script(0))
  })

  test('cannot bring a pause in with it', async () => {
    const command = `_gw_paused_until=2199-01-01T00:00:00Z _gw_limit=5\n${hookScript('next.sh')}`
    await expect(trial('guard', [guarded()], { command, yes: true })).rejects.toThrow('plain shell command')
  })

  test.each([
    ['the live script cannot start', (dir) => chmodSync(join(dir, '.claude/hooks/guard.sh'), 0o644)],
    ['it is not UTF-8', (dir) => writeFileSync(join(dir, '.claude/hooks/next.sh'), `${NEW}# caf\xe9\n`, 'latin1')],
  ])('is run from its own script where %s', async (_, spoil) => {
    const dir = guarded()
    spoil(dir)
    await trial('guard', [dir], NEXT)
    await enforce('guard', [dir], YES)
    expect(handlersIn(dir).map(({ command }) => command)).toEqual([hookScript('next.sh')])
  })

  test("takes no part in the gate's cases, even under the same name", async () => {
    const dir = guarded()
    await trial('guard', [dir], { command: `${GUARD} --lenient`, yes: true })
    expect(projectGates(dir).gates).toMatchObject([{ name: 'guard', handlers: [{ command: GUARD }] }])
  })

  test('goes with uninstall, which never makes a trial live', async () => {
    const dir = guarded([GUARD, './new.sh'])
    await trial('guard', [dir], NEXT)
    await trial('new', [dir], YES)
    await rewriteHooks('uninstall', [dir], YES)
    expect(handlersIn(dir).map(({ entry }) => entry.command)).toEqual([GUARD, expect.stringContaining('_gw_trial')])
    expect(printed).toContain('it is on trial, and would be live without its wrapper')
  })
})

test('add --trial wires a starter that guards nothing until it is enforced', async () => {
  const dir = aRepo()
  const wired = () => takeInventory(dir, [], new Examiner()).handlers.length
  await addGate('command-guard', dir, { yes: true, trial: true })
  expect([modesIn(dir), wired(), periodsOf(dir).length]).toEqual([['trial'], 0, 1])
  await expect(pause('command-guard', [dir], TWO_HOURS)).rejects.toThrow('is on trial there already')
  await enforce('command-guard', [dir], YES)
  expect([modesIn(dir), wired()]).toEqual([['enforced'], 1])
})

test('a mode that is written or taken out by hand is recorded by the next scan, under no name', async () => {
  const [source, dir] = [guarded(), guarded()]
  const before = read(dir)
  await pause('guard', [source], TWO_HOURS)
  for (const text of [read(source), read(source), before]) {
    writeFileSync(join(dir, SETTINGS), text)
    takeInventory(dir, [], new Examiner())
  }
  expect(periodsOf(dir)).toMatchObject([{ mode: 'paused', by: null, ending: 'edited' }])
})

test("rollout carries no mode with it, keeps a repo's own, and waits for a trial to end", async () => {
  const source = guarded({ command: wrapCommand(GUARD), timeout: 5 })
  const [paused, plain] = [guarded(), guarded()]
  await pause('guard', [source, paused], TWO_HOURS)
  const plan = () => planRollout('guard', source, [paused, plain], true)
  const written = plan().repos.map(({ copy, settings }) => [copy.dir, /_gw_paused/.test(`${settings[0].after.bytes}`)])
  expect(Object.fromEntries(written)).toEqual({ [paused]: true, [plain]: false })
  expect(`${plan().repos[0].settings[0].after.bytes}`).toContain('_gw_limit=5\\n')
  await trial('guard', [source], NEXT)
  expect(plan).toThrow('A trial of guard is under way')
})

test.each([
  ['has arguments', hooksOn('PreToolUse', { command: './.claude/hooks/guard.sh', args: [] }, 'Bash'), {}],
  ['cannot be wrapped', hooksOn('PreToolUse', GUARD, 'Bash'), { '.claude/hooks/guard.sh': `${NEW}echo $PPID\n` }],
  [
    'has one more entry',
    { hooks: { ...hooksOn('PreToolUse', GUARD, 'Bash').hooks, ...hooksOn('Stop', GUARD).hooks } },
    {},
  ],
])('rollout does not make a trial live where the new gate %s', async (_, settings, files) => {
  const [source, tried, plain] = [guarded(GUARD, { [SETTINGS]: settings, ...files }), guarded(), guarded()]
  await trial('guard', [tried], YES)
  expect(planRollout('guard', source, [tried, plain], true).repos.map(({ stop }) => stop)).toEqual([
    expect.stringContaining('its new wiring would be live'),
    undefined,
  ])
})

test('a diff of settings that are saved on one line shows no secret', async () => {
  const settings = JSON.stringify({ env: { DB_PASSWORD: 'hunter2-Xq91' }, ...hooksOn('PreToolUse', GUARD) })
  await trial('guard', [aRepo({ ...SCRIPTS, [SETTINGS]: settings })], NEXT)
  expect(printed).toContain('_gw_trial=beside:guard')
  expect(printed).not.toContain('hunter2')
})

test('add writes no script where it cannot write the settings', () => {
  const dir = guarded()
  const addition = planAddition('command-guard', dir)
  writeFiles(dir, { [SETTINGS]: '{}' })
  expect(() => applyAddition(addition)).toThrow('No file was changed')
  expect(existsSync(addition.script)).toBe(false)
})

test("an agent's session may try a candidate and end a pause, and may weaken nothing", async () => {
  const dir = guarded()
  await pause('guard', [dir], TWO_HOURS)
  vi.stubEnv('CLAUDECODE', '1')
  await enforce('guard', [dir], YES)
  await trial('guard', [dir], NEXT)
  const before = read(dir)
  await expect(pause('guard', [dir], TWO_HOURS)).rejects.toThrow('An agent may not pause a gate')
  await expect(trial('guard', [dir], YES)).rejects.toThrow('An agent may not put a live gate on trial')
  await expect(enforce('guard', [dir], YES)).rejects.toThrow('An agent may not replace a live gate')
  expect([read(dir), read(dir, '.claude/hooks/guard.sh'), modesIn(dir)]).toEqual([
    before,
    OLD,
    ['enforced', 'candidate'],
  ])
})

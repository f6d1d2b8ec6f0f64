import { execFileSync } from 'node:child_process'
import { rmSync, symlinkSync, unlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { runSchema } from '@/core/wire/run'
import { projectGates } from '@/gate-kit/gate-tests/project-gates'
import { Examiner } from '@/hooks-client/doctor/examine'
import { takeInventory } from '@/hooks-client/inventory/take-inventory'
import { repoRootOf } from '@/hooks-client/repos/repo'
import { listCaptures } from '@/hooks-client/spool/captures'
import { scratchDir, writeFiles } from '../support/scratch'
import { TOKENS } from '../support/secrets'
import { finishedRuns, hookInput, tappedHome, textBeneath } from '../support/tap'

const GATE = '"$CLAUDE_PROJECT_DIR"/guard.sh'
const settingsWith = (...hooks: object[]) => ({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } })
const wrapped = (command: string, options: object) => ({ type: 'command', command: wrapCommand(command), ...options })

test('a run carries its repo, script, version, persona, notes and times, and nothing of the environment', async () => {
  const { run, project, state } = tappedHome()
  const notes = `printf '{"rule":"a"}\\r\\n\\nnot json\\n{"bypass":"hotfix"}' >>"$GATEWATCH_NOTES"`
  writeFiles(project, { 'guard.sh': `#!/bin/sh\n${notes}\nsleep 0.1; echo 'Não.' >&2; exit 2` })
  const before = Date.now()
  await run(GATE, { env: { GATEWATCH_PERSONA: 'writer', OTHER_VARIABLE: 'from-the-environment' } })
  const after = Date.now()

  const [recorded] = await finishedRuns()
  expect(runSchema.parse(recorded)).toMatchObject({
    command: GATE,
    input: JSON.parse(hookInput()),
    verdict: 'block',
    reason: 'Não.',
    repo: project,
    script: join(project, 'guard.sh'),
    version: expect.stringMatching(/^\w{12}$/),
    codeHash: expect.stringMatching(/^\w{12}$/),
    persona: 'writer',
    notes: [{ rule: 'a' }, { unparsed: 'not json' }, { bypass: 'hotfix' }],
  })
  // Older kernels date a file by a clock that ticks every few milliseconds.
  const TICK = 10
  expect(recorded.startedAt).toBeGreaterThanOrEqual(before - TICK)
  expect(recorded.durationMs).toBeGreaterThanOrEqual(100 - TICK)
  expect(recorded.startedAt + Number(recorded.durationMs)).toBeLessThanOrEqual(after + TICK)
  expect(textBeneath(state('spool'))).not.toContain('from-the-environment')
  expect((await finishedRuns())[0].id).toBe(recorded.id)
})

test("a script found through the settings' env has one version in runs, tests and the inventory", async () => {
  const { run, project } = tappedHome()
  const command = '"$CLAUDE_PROJECT_DIR/$GATES"/guard.sh'
  const settings = { ...settingsWith(wrapped(command, {})), env: { GATES: 'gates' } }
  writeFiles(project, { '.claude/settings.json': settings, 'gates/guard.sh': '#!/bin/sh' })
  utimesSync(join(project, 'gates/guard.sh'), 1e9, 1e9)
  await run(command, { env: settings.env })
  const { version } = takeInventory(project, [], new Examiner()).handlers[0]
  expect(await finishedRuns()).toMatchObject([{ version, script: join(project, 'gates/guard.sh') }])
  expect(projectGates(project).gates).toMatchObject([{ version }])
})

test('settings and scripts that cannot be read cost a run nothing but its details', async () => {
  const { run, project } = tappedHome()
  writeFiles(project, {
    '.claude/settings.local.json': '['.repeat(200_000),
    '.claude/agents/a.md': '---\nhooks: [\n---',
  })
  for (const name of ['.claude/settings.json', '.claude/skills', 'guard.sh', '.git'])
    symlinkSync(join(project, name), join(project, name))
  await run(`${GATE}; exit 2`)
  expect(await finishedRuns()).toMatchObject([{ verdict: 'block', repo: project }])
})

test('a run has no version once its script has changed', async () => {
  const { run, project } = tappedHome()
  writeFiles(project, { 'guard.sh': '#!/bin/sh\nsleep 0.03' })
  await run(GATE)
  writeFiles(project, { 'guard.sh': '#!/bin/sh\nexit 2' })
  expect(await finishedRuns()).toMatchObject([{ verdict: 'pass', version: null }])
})

test.each([
  [{ agent_type: 'editor' }, 'editor'],
  [{ agent_type: 'Explore', agent_id: 'a1' }, null],
])('the agent type in %j gives the persona %j', async (fields, persona) => {
  await tappedHome().run('true', { stdin: hookInput(fields) })
  expect(await finishedRuns()).toMatchObject([{ persona }])
})

test.each([
  [{ async: true }, 'exit 2', { verdict: 'error', fault: 'lost-block' }],
  [{ asyncRewake: true }, 'exit 2', { verdict: 'warn' }],
  [{ onFailure: 'block' }, 'exit 1', { verdict: 'block' }],
  [{ timeout: 0.05 }, 'sleep 0.1; kill $$', { verdict: 'timeout' }],
  [{ timeout: 500 }, 'kill $$', { verdict: 'error', exitCode: null }],
])("the handler's %j decides what %j means", async (options, command, expected) => {
  const { run, project } = tappedHome()
  writeFiles(project, { '.claude/settings.json': settingsWith(wrapped(command, options)) })
  await run(command)
  expect(await finishedRuns()).toMatchObject([{ handler: options, ...expected }])
})

test("of two handlers with one command, the run gets the one whose `if` it meets, from the hook's own config folder", async () => {
  const handlers = ['Bash(git *)', 'Bash(ls *)'].map((rule) => wrapped('true', { if: rule }))
  const config = writeFiles(scratchDir(), { 'settings.json': settingsWith(...handlers) })
  const stdin = hookInput({ tool_input: { command: 'ls -l' } })
  await tappedHome().run('true', { stdin, env: { CLAUDE_CONFIG_DIR: config } })
  expect(await finishedRuns()).toMatchObject([{ handler: { if: 'Bash(ls *)' } }])
})

const cutOff = hookInput({ last: TOKENS.github }).slice(0, -25)

test.each([
  ['nothing', '', { hook_event_name: 'Unknown' }],
  ['text', `hello ${TOKENS.github}`, { hook_event_name: 'Unknown', unparsed_input: 'hello [masked]' }],
  ['a list', '[1]', { hook_event_name: 'Unknown', unparsed_input: '[1]' }],
  ['JSON with no event', '{"a":1}', { hook_event_name: 'Unknown', a: 1 }],
  ['JSON with a byte order mark', `\ufeff${hookInput()}\r\n`, JSON.parse(hookInput())],
  ['JSON that ends within a secret', cutOff, JSON.parse(hookInput())],
])('a run that read %s is kept', async (_what, stdin, input) => {
  await tappedHome().run('cat >/dev/null', { stdin })
  expect((await finishedRuns()).map((run) => runSchema.parse(run).input)).toEqual([input])
})

test('worktrees, subfolders and links count as their repo, and a submodule as its own', () => {
  const root = scratchDir('two wörds')
  const [main, linked] = [join(root, 'main'), join(root, 'linked')]
  writeFiles(main, { 'src/a': '', 'vendor/.git': 'gitdir: ../.git/modules/vendor\n' })
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], { cwd: main })
  git('init', '-q')
  git('commit', '-q', '--allow-empty', '-m', 'first')
  git('worktree', 'add', '-q', linked)
  symlinkSync(main, join(root, 'link'))
  const inside = [main, join(main, 'src'), linked, join(root, 'link', 'src'), join(main, '.claude/worktrees/gone')]
  expect(inside.map(repoRootOf)).toEqual(inside.map(() => main))
  const apart = [root, join(root, 'gone'), join(main, 'vendor')]
  expect(apart.map(repoRootOf)).toEqual(apart)
})

describe('privacy.json', () => {
  const stdin = hookInput({ tool_input: { command: 'private words' } })
  const GOSSIP = `echo '{"bypass":"private'' words","rule":"r"}' >>"$GATEWATCH_NOTES"; cat >&2; exit 2`

  test('excludes the repos beneath a folder, and no neighbour with a longer name', async () => {
    const { run, home, state } = tappedHome()
    writeFileSync(state('privacy.json'), '\ufeff{\r\n"exclude": ["~/clients/"]\r\n}\r\n')
    for (const dir of ['clients/a', 'clients-public'])
      await run('true', { env: { CLAUDE_PROJECT_DIR: join(home, dir) } })
    await run('true', { stdin: hookInput({ cwd: join(home, 'clients') }) })
    expect(await finishedRuns()).toMatchObject([{ repo: join(home, 'clients-public') }])
    expect(listCaptures()).toHaveLength(1)
  })

  test('keeps the verdicts of a repo without its text', async () => {
    const { run, project, state } = tappedHome()
    const link = join(scratchDir(), 'link')
    symlinkSync(project, link)
    writeFileSync(state('privacy.json'), JSON.stringify({ withoutText: [link] }))
    await run(GOSSIP, { stdin })
    const runs = await finishedRuns()
    const input = { tool_name: 'Bash', session_id: 'session-1' }
    expect(runs).toMatchObject([{ verdict: 'block', reason: '[not recorded]', input, notes: [{ rule: 'r' }] }])
    expect(JSON.stringify(runs)).not.toContain('private words')
  })

  test.each([
    ['{"exclude": [', /privacy\.json: on line 1, close bracket expected/],
    ['', /privacy\.json: it is empty/],
    ['{"exclude": ["/a"], "exclude": ["/b"]}', /"exclude" is there twice/],
    ['{"exclude": ["~/clients/*"]}', /exclude\.0: expected a folder, with no \*/],
    ['{"withoutText": ["~/clients "]}', /no space at its end/],
    [Buffer.from('{"exclude": ["/café"]}', 'latin1'), /not saved as UTF-8/],
    [Buffer.from('{}', 'utf16le'), /not saved as UTF-8/],
    ['{"excluded": ["/a"]}', /Unrecognized key: "excluded"/],
    ['{"exclude": ["clients"]}', /exclude\.0: expected a path/],
  ])('that reads %s holds every run back, and loses none', async (text, problem) => {
    const { run, state } = tappedHome()
    writeFileSync(state('privacy.json'), text)
    await run('true')
    await expect(finishedRuns()).rejects.toThrow(problem)
    rmSync(state('privacy.json'))
    symlinkSync('/nowhere', state('privacy.json'))
    await expect(finishedRuns()).rejects.toThrow(/not a readable file/)
    unlinkSync(state('privacy.json'))
    expect(await finishedRuns()).toHaveLength(1)
  })
})

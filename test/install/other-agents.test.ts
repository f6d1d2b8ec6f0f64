import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { trustHash } from '@/core/agents/codex/hook-files'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { diagnose } from '@/hooks-client/doctor/diagnose'
import { Examiner } from '@/hooks-client/doctor/examine'
import { applyChanges } from '@/hooks-client/install/apply'
import { planRewrite } from '@/hooks-client/install/plan'
import { resolveScope } from '@/hooks-client/install/scope'
import { takeInventory } from '@/hooks-client/inventory/take-inventory'
import { rememberRepos } from '@/hooks-client/repos/known-repos'
import { Scanner } from '@/hooks-client/settings/scanner'
import { aRepo, hooksOn, SETTINGS, useHome } from '../support/project'
import { scratchHome, writeFiles } from '../support/scratch'

const [CODEX, GEMINI, COPILOT] = ['.codex/hooks.json', '.gemini/settings.json', '.github/hooks/gates.json']
const flat = (...entries) => ({ version: 1, hooks: { preToolUse: entries } })
const read = (dir, file) => readFileSync(join(dir, file), 'utf8')
const oldWrap = (command) => `[ -s ~/.gatewatch/tap ] && set -- ~/.gatewatch/tap; exec /bin/sh "$@" -c '${command}'`
const handlersIn = (dir) => new Scanner().projects(dir).flatMap(({ files }) => files.flatMap((file) => file.handlers))
const findingsIn = (dir) => diagnose([dir], dir).findings
const kindsIn = (dir) => findingsIn(dir).map(({ kind, severity }) => `${severity} ${kind}`)
const wiringsIn = (dir) => takeInventory(dir, [], new Examiner())?.handlers

/** Rewrites, and gives the reasons for what was left alone. */
function rewrite(direction, folders, agent?) {
  const plan = planRewrite(direction, resolveScope(folders, direction, agent))
  applyChanges(plan.changes)
  return plan.leftAlone.map(({ line, reason }) => `${line}: ${reason}`)
}

function trusting(file, command) {
  return `[hooks.state."${file}:pre_tool_use:0:0"]\ntrusted_hash = "${trustHash('PreToolUse', null, { command })}"\n`
}

const toml = (literal) =>
  `model = "m" # kept\n[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = ${literal}\n`

test.each([
  [GEMINI, '{ // mine\r\n"hooks":{"BeforeTool":[{"hooks":[{"type":"command","command":"echo \\u00e9"}]}]}}', 'gemini'],
  [COPILOT, flat({ bash: 'echo é', powershell: 'exit 0', command: 'other' }), 'copilot'],
  ['.github/hooks/team/a.json', hooksOn('PreToolUse', 'echo é'), 'copilot'],
  ['.github/copilot/settings.local.json', flat({ command: 'echo é' }), 'copilot'],
  [CODEX, hooksOn('PreToolUse', { command: 'echo é', args: ['ignored'] }), 'codex'],
  ['.codex/config.toml', toml('"echo \\u00e9"'), 'codex'],
  ['.codex/config.toml', toml("'echo é'").replaceAll('\n', '\r\n'), 'codex'],
  ['.codex/config.toml', toml("'''\necho é'''"), 'codex'],
  ['.codex/config.toml', toml('"""echo é"""'), 'codex'],
  ['.codex/config.toml', 'hooks.Stop = [{ hooks = [{ type = "command", command = "echo é" }] }]', 'codex'],
])('%s is wrapped and gets its bytes back (%#)', (file, content, agent) => {
  useHome()
  const dir = aRepo({ [file]: content })
  const before = read(dir, file)
  expect(rewrite('install', [dir], agent)).toEqual([])
  expect(handlersIn(dir)).toMatchObject([{ agent, command: 'echo é', wrapped: true }])
  expect(planRewrite('install', resolveScope([dir], 'install', agent))).toMatchObject({ changes: [], done: 1 })
  expect(rewrite('uninstall', [dir], agent)).toEqual([])
  expect(read(dir, file)).toBe(before)
})

test("the user's files are found where the agents' variables put them, and only with no folder named", () => {
  const home = useHome({
    'a/hooks.json': hooksOn('Stop', 'true'),
    'b/.gemini/settings.json': hooksOn('AfterAgent', 'true'),
    'c/hooks/mine.json': flat({ bash: 'true' }),
    '.copilot/hooks/unread.json': flat({ bash: 'true' }),
  })
  const moved = { CODEX_HOME: join(home, 'a'), GEMINI_CLI_HOME: join(home, 'b'), COPILOT_HOME: join(home, 'c') }
  Object.assign(process.env, moved)
  try {
    expect(resolveScope([aRepo()])).toMatchObject({ files: [], omittedHooks: 3 })
    expect(rewrite('install', [])).toEqual([expect.stringContaining('`gatewatch install --agent codex`')])
    const states = handlersIn(null).map(({ agent, wrapped }) => `${agent} ${wrapped}`)
    expect(states).toEqual(['copilot true', 'codex false', 'gemini true'])
  } finally {
    for (const name of Object.keys(moved)) delete process.env[name]
  }
})

test.each([wrapCommand, oldWrap])('a plain uninstall reaches the copies that importers made (%#)', (wrap) => {
  useHome({ '.codex/config.toml': '' })
  const files = (command) => ({ [CODEX]: hooksOn('Stop', command), [GEMINI]: hooksOn('AfterAgent', command) })
  const [dir, plain] = [aRepo(files(wrap('true'))), aRepo(files('true'))]
  expect(kindsIn(dir).includes('warning wrapper-differs')).toBe(wrap === oldWrap)
  expect(rewrite('uninstall', [dir])).toEqual([])
  for (const file of [CODEX, GEMINI]) expect(read(dir, file)).toBe(read(plain, file))
})

test("a hook that Gemini's disabled list knows by its command stays as it is, whichever file has the list", () => {
  const home = useHome({
    [GEMINI]: hooksOn('BeforeTool', ['echo $HOME/off', { name: 'named', command: 'echo named' }, 'echo on']),
  })
  rememberRepos([aRepo({ [GEMINI]: { hooksConfig: { disabled: [`echo ${home}/off`, 'named'] } } })])
  expect(rewrite('install', [])).toEqual([expect.stringContaining('would switch it on')])
  expect(handlersIn(null).map(({ wrapped }) => wrapped)).toEqual([false, true, true])

  useHome()
  const disabled = (command) =>
    aRepo({ [GEMINI]: { ...hooksOn('BeforeTool', wrapCommand('true')), hooksConfig: { disabled: [command] } } })
  expect(rewrite('uninstall', [disabled(wrapCommand('true'))])).toEqual([expect.stringContaining('would switch it on')])
  const revived = disabled('true')
  expect(kindsIn(revived)).toEqual(['error wrapper-differs'])
  expect(rewrite('uninstall', [revived])).toEqual([])
  expect(kindsIn(revived)).toEqual([])
})

test('Gemini runs twins once, so they are wrapped together or not at all', () => {
  useHome({ [GEMINI]: hooksOn('BeforeTool', 'true'), '.copilot/hooks/a.json': flat({ bash: 'true' }) })
  const dir = aRepo({ [GEMINI]: hooksOn('BeforeTool', 'true'), [COPILOT]: flat({ bash: 'true' }) })
  expect(rewrite('install', [dir])).toEqual([expect.stringContaining('it would run twice')])
  expect(handlersIn(dir).filter(({ wrapped }) => wrapped)).toMatchObject([{ agent: 'copilot', source: 'project' }])
})

test("Copilot counts among a repo's Claude hooks' agents only where it is used, and then exec form is left alone", () => {
  const hooks = hooksOn('PreToolUse', ['./gone.sh', { command: 'true', args: [] }])
  const home = useHome({ [SETTINGS]: hooksOn('Stop', 'true') })
  const dir = aRepo({ [SETTINGS]: hooks })
  const missing = () => findingsIn(dir).find(({ kind }) => kind === 'missing-script')?.message
  expect(wiringsIn(dir)?.map(({ agents }) => agents.join())).toEqual(['claude-code', 'claude-code', 'claude-code'])
  expect(missing()).toContain('does nothing')
  writeFiles(home, { '.copilot/config.json': {} })
  expect(wiringsIn(dir)?.map(({ agents }) => agents.join())).toEqual([
    'claude-code',
    'claude-code,copilot',
    'claude-code,copilot',
  ])
  expect(missing()).toContain('blocks everything that it matches under Copilot CLI')
  expect(rewrite('install', [dir])).toEqual([expect.stringContaining('ignores "args"')])
})

test("Codex's hooks are wrapped only by name, are an error until trusted, and are never trusted for the user", async () => {
  const dir = aRepo({ [CODEX]: hooksOn('PreToolUse', 'true') })
  const { home, gatewatch } = scratchHome()
  const trust = (command) => writeFiles(home, { '.codex/config.toml': trusting(join(dir, CODEX), command) })
  const errors = async () => {
    const [doctor, status] = await Promise.all([gatewatch(['doctor', dir, '--json']), gatewatch(['status', '--json'])])
    return [doctor.code, JSON.parse(status.stdout).untrusted?.length ?? 0]
  }
  trust('true')
  expect((await gatewatch(['install', dir, '--yes'])).stdout).toMatch(/until you trust it again.*No hook to wrap/s)
  expect(await errors()).toEqual([0, 0])

  const byAgent = await gatewatch(['install', dir, '--agent', 'codex', '--yes'], { env: { CODEX_THREAD_ID: '1' } })
  expect(byAgent).toMatchObject({ code: 1, stderr: expect.stringContaining('An agent may not') })
  const { stdout } = await gatewatch(['install', dir, '--agent', 'codex', '--yes'])
  expect(stdout).toMatch(/never grants that trust.*Wrapped 1 hook.*Codex skips 1 untrusted hook/s)
  expect(read(home, '.codex/config.toml')).toBe(trusting(join(dir, CODEX), 'true'))
  expect(await errors()).toEqual([1, 1])

  trust(wrapCommand('true'))
  expect(await errors()).toEqual([0, 0])
  expect((await gatewatch(['uninstall', dir, '--yes'])).stdout).toMatch(/uninstall --agent codex.*No hook to restore/s)
  expect((await gatewatch(['uninstall', dir, '--agent', 'codex', '--yes'])).stdout).toContain('Codex skips 1')
  expect(await errors()).toEqual([1, 1])
})

test("a colleague's Codex hooks are no error on a machine without Codex", () => {
  const home = useHome()
  const dir = aRepo({ [CODEX]: hooksOn('PreToolUse', wrapCommand('true')) })
  expect(kindsIn(dir)).toEqual([])
  writeFiles(home, { '.codex/config.toml': '' })
  expect(kindsIn(dir)).toEqual(['error hook-untrusted'])
  expect(wiringsIn(dir)).toMatchObject([{ agents: ['codex'], stoppedBy: 'hook-untrusted' }])
})

test.each([
  [GEMINI, '{\n"hooks": {},\n}', 3, 'Gemini CLI'],
  [COPILOT, '{\n// no\n"hooks": {}}', 2, 'Copilot CLI'],
  [COPILOT, '{"hooks": {},\n"version": 2}', 2, 'Copilot CLI'],
  [CODEX, `\ufeff${JSON.stringify(hooksOn('Stop', 'true'))}`, 1, 'Codex'],
  [CODEX, '{"hooks": {},\n\n"version": 1}', 3, 'Codex'],
  [CODEX, '{"hooks": {"Stop": [{"hooks": [\n{"type": "http"}]}]}}', 2, 'Codex'],
  ['.codex/config.toml', '[hooks]\nStop = = 1', 2, 'Codex'],
])('a malformed %s is reported with its line and left alone (%#)', (file, text, line, label) => {
  useHome()
  const dir = aRepo({ [file]: text })
  expect(findingsIn(dir)).toMatchObject([{ kind: 'file-discarded', severity: 'error', places: [{ line }] }])
  expect(rewrite('install', [dir])).toEqual([expect.stringContaining(`${line}: ${label} rejects this file`)])
  expect(read(dir, file)).toBe(text)
})

test('a table named __proto__ is only a table', () => {
  useHome()
  expect(kindsIn(aRepo({ '.codex/config.toml': '[__proto__]\nwrapped = true' }))).toEqual([])
  expect({}).not.toHaveProperty('wrapped')
})

const REFUSES = '[[ -e x ]] && exit 1'
test.each([
  [GEMINI, hooksOn('BeforeTool', { command: 'true', timeout: 5000 }, 'run_shell_command'), []],
  [GEMINI, hooksOn('BeforeTool', { command: 'true', timeout: 5 }), ['counts milliseconds']],
  [GEMINI, hooksOn('BeforeTool', 'true', 'Bash'), ['Write "run_shell_command"']],
  [GEMINI, hooksOn('PreToolUse', 'true'), ['Write "BeforeTool"']],
  [GEMINI, hooksOn('BeforeTool', '$GEMINI_PROJECT_DIR/gone.sh'), ['blocks everything']],
  [GEMINI, hooksOn('BeforeTool', '$GEMINI_PROJECT_DIR/.claude/hooks/mine.sh'), []],
  [GEMINI, { ...hooksOn('BeforeTool', 'true'), hooksConfig: { enabled: false } }, ['keeps Gemini CLI from']],
  [CODEX, hooksOn('PreToolUse', './gone.sh'), ['does nothing']],
  [CODEX, hooksOn('PreToolUse', REFUSES), ['which Codex takes for a failed hook']],
  [CODEX, hooksOn('PreToolUse', '"$CLAUDE_PROJECT_DIR"/.claude/hooks/mine.sh'), ['which Codex does not set']],
  [CODEX, hooksOn('PreToolUse', 'true', 'Edit|Write'), []],
  [GEMINI, { ...hooksOn('BeforeTool', 'true'), hooksConfig: { disabled: [{}, 5] } }, []],
  ['.github/hooks/package.json', { version: '1.0.0' }, []],
  [COPILOT, flat({ bash: REFUSES, timeoutSec: 5 }), []],
  [COPILOT, flat({ bash: './mine.sh', cwd: '.claude/hooks' }), []],
  [COPILOT, flat({ bash: 'true', timeoutSec: '5' }), ['Copilot CLI drops this entry']],
])('doctor says of %s only what holds for its agent (%#)', (file, settings, said) => {
  useHome()
  const script = JSON.stringify(settings).includes('mine.sh') && { '.claude/hooks/mine.sh': '#!/bin/sh\n' }
  const findings = findingsIn(aRepo({ [file]: settings, ...script }))
  expect(findings.map(({ message, fix }) => `${message} ${fix}`)).toEqual(
    said.map((text) => expect.stringContaining(text)),
  )
})

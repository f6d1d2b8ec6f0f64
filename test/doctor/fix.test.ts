import { spawnSync } from 'node:child_process'
import { chmodSync, lstatSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { diagnose } from '@/hooks-client/doctor/diagnose'
import { planFixes } from '@/hooks-client/doctor/plan-fixes'
import { writeAll } from '@/hooks-client/files/write-all'
import { snapshotOf } from '../support/fleet-on-disk'
import { aRepo, frontmatter, hookScript, hooksOn, installPlugin, SETTINGS, useHome } from '../support/project'
import { scratchDir, scratchHome, writeFiles } from '../support/scratch'

const SCRIPT = '.claude/hooks/guard.sh'
const GUARD = '#!/bin/sh\nif grep -q force; then\n  echo No. >&2\n  exit 2\nfi\n'
const ROOT = '"$CLAUDE_PROJECT_DIR"'
const wired = (entry = hookScript('guard.sh'), matcher = 'Bash') => hooksOn('PreToolUse', entry, matcher)
const repoWith = (settings, more = {}) =>
  aRepo({ [SETTINGS]: settings, [SCRIPT]: GUARD, ...more }, scratchDir('my repo'))
const read = (dir, path) => readFileSync(join(dir, path), 'utf8')

let home: string
beforeEach(() => {
  home = useHome()
})

function fix(dir) {
  const plan = planFixes([dir], dir)
  writeAll(plan.writes)
  return plan
}

test('mends five faults of one guard, which then blocks from any folder', async () => {
  const script = '#!/bin/sh\n. "$(dirname "$0")/lib.sh"\n'.replaceAll('\n', '\r\n')
  const files = { [SCRIPT]: script, '.claude/hooks/lib.sh': GUARD.replaceAll('\n', '\r\n') }
  const dir = repoWith(wired({ command: `./${SCRIPT}`, timeout: 5000 }, 'bash'), files)
  chmodSync(join(dir, SCRIPT), 0o644)
  const { gatewatch } = scratchHome()
  const before = snapshotOf(dir)
  expect((await gatewatch(['doctor', dir])).stdout).toContain(`To mend 5 of them: gatewatch doctor --fix '${dir}'`)
  const asked = await gatewatch(['doctor', '--fix', dir])
  expect([asked.code, snapshotOf(dir)]).toEqual([1, before])
  expect(asked.stdout).toMatch(/made executable, CRLF to LF.*\+ "matcher": "Bash".*guard will begin to block/s)

  const { code, stdout } = await gatewatch(['doctor', '--fix', '--yes', dir])
  expect([code, stdout]).toEqual([0, expect.stringMatching(/Fixed 3 files.*nothing wrong/s)])
  const command = `${ROOT}/${SCRIPT}`
  expect(JSON.parse(read(dir, SETTINGS))).toEqual(wired({ command, timeout: 5 }))
  const env = { PATH: process.env.PATH, CLAUDE_PROJECT_DIR: dir }
  const statusOn = (input) => spawnSync('/bin/sh', ['-c', command], { cwd: '/', env, input }).status
  expect([statusOn('force'), statusOn('fine')]).toEqual([2, 0])
})

test('an agent may wake a guard, and may not shorten its time', async () => {
  const { gatewatch } = scratchHome({ CLAUDECODE: '1' })
  expect((await gatewatch(['doctor', '--fix', '--yes', repoWith(wired(undefined, 'bash'))])).code).toBe(0)
  const dir = repoWith(wired({ command: hookScript('guard.sh'), timeout: 1000 }))
  const before = snapshotOf(dir)
  const { code, stderr } = await gatewatch(['doctor', '--fix', '--yes', dir])
  expect([code, stderr, snapshotOf(dir)]).toEqual([1, expect.stringContaining('may not shorten'), before])
})

test.each([
  [wired(`sh "${SCRIPT}" --strict`), wired(`sh ${ROOT}/"${SCRIPT}" --strict`)],
  [wired(`[ -f ${SCRIPT} ] && ${SCRIPT}`), wired(`[ -f ${ROOT}/${SCRIPT} ] && ${ROOT}/${SCRIPT}`)],
  [wired(`${SCRIPT} || echo "see ${SCRIPT} now"`), wired(`${ROOT}/${SCRIPT} || echo "see ${SCRIPT} now"`)],
  [wired(wrapCommand(SCRIPT)), wired(wrapCommand(`${ROOT}/${SCRIPT}`))],
  [wired({ command: 'sh', args: [SCRIPT] }), wired({ command: 'sh', args: [`\${CLAUDE_PROJECT_DIR}/${SCRIPT}`] })],
  [wired(['true', 'cat'], 'edit|Write|notebookedit'), wired(['true', 'cat'], 'Edit|Write|NotebookEdit')],
  [wired('true', '^(bash|write)$'), wired('true', '^(Bash|Write)$')],
  [wired({ command: 'true', timeout_ms: 2500 }), wired({ command: 'true', timeout: 2.5 })],
])('has one right answer (%#)', (before, after) => {
  const dir = repoWith(before)
  expect(diagnose([dir], dir).findings.filter(({ fixable }) => fixable)).toHaveLength(1)
  fix(dir)
  expect(read(dir, SETTINGS)).toBe(`${JSON.stringify(after, null, 2)}\n`)
  expect(fix(dir).writes).toEqual([])
})

test.each([
  ['a path after a cd', wired('cd .claude && ./hooks/guard.sh')],
  ['a path that is a shell’s code', wired(`sh -c '${SCRIPT}'`)],
  ['a path to nothing', wired('./gone.sh')],
  ['a permission rule as a matcher', wired('true', 'bash(git *)')],
  ['a timeout that may be two hours', wired({ command: 'true', timeout: 7200 })],
  ['a key that names no unit', wired({ command: 'true', timeoutAfter: 30 })],
  ['a matcher before a missing script, which would block all', wired(`python3 ${hookScript('gone.py')}`, 'bash')],
  [
    'the bit of a Python file that sh would read',
    wired(hookScript('guard.py')),
    { '.claude/hooks/guard.py': 'print(1)' },
  ],
  ['frontmatter', {}, { '.claude/agents/a.md': frontmatter('PreToolUse', SCRIPT) }],
  [
    'an entry of Codex, which would lose its trust',
    {},
    { '.codex/hooks.json': wired({ command: 'true', timeout: 5000 }) },
  ],
])('leaves %s', (_name, settings, more = {}) => {
  const dir = repoWith(settings, more)
  const { findings } = diagnose([dir], dir)
  expect(findings.filter(({ severity }) => severity !== 'note')).not.toEqual([])
  expect([findings.filter(({ fixable }) => fixable), fix(dir).writes]).toEqual([[], []])
})

test('leaves a matcher that a broken gate shares, and a plugin’s files', () => {
  writeFiles(home, { [SETTINGS]: installPlugin(home, { 'hooks/hooks.json': wired('true', 'bash') }) })
  const { writes, leftAlone } = fix(repoWith(wired(['cat', `python3 ${hookScript('gone.py')}`], 'bash')))
  expect(writes).toEqual([])
  expect(leftAlone.map(({ reason }) => reason).join()).toMatch(/missing-script.*plugin/)
})

test('keeps a file’s mark, line ends, layout, link and other bytes', () => {
  const text = (matcher, timeout) =>
    `\ufeff{"env":{"A":"\\u00e9"},\r\n\t"hooks": {"PreToolUse": [{"matcher":"${matcher}", "hooks":[{"type":"command","command":"sh \\"$CLAUDE_PROJECT_DIR/${SCRIPT}\\"","timeout":${timeout}}]}]}}`
  const dir = repoWith(text('bash', 30000))
  writeFileSync(join(dir, SCRIPT), '# caf\xe9\r\nexit 0\r\n', 'latin1')
  renameSync(join(dir, SETTINGS), join(home, 'linked.json'))
  symlinkSync(join(home, 'linked.json'), join(dir, SETTINGS))
  fix(dir)
  expect([read(dir, SETTINGS), lstatSync(join(dir, SETTINGS)).isSymbolicLink()]).toEqual([text('Bash', 30), true])
  expect(readFileSync(join(dir, SCRIPT), 'latin1')).toBe('# caf\xe9\nexit 0\n')
})

test('gives Gemini milliseconds, keeps its comments, and does not call a logger a guard', () => {
  const text = (timeout) => `// ours\n${JSON.stringify(hooksOn('BeforeTool', { command: 'cat >>log', timeout }))}`
  const dir = aRepo({ '.gemini/settings.json': text(5) })
  expect(fix(dir).effects).toMatchObject([{ effect: 'reaches', canBlock: false }])
  expect(read(dir, '.gemini/settings.json')).toBe(text(5000))
})

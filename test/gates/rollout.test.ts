import { chmodSync, existsSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { textContents, writeAll } from '@/hooks-client/files/write-all'
import { committedRepo, git, snapshotOf } from '../support/fleet-on-disk'
import { aRepo, hookScript, hooksOn, SETTINGS } from '../support/project'
import { scratchDir, scratchHome, writeFiles } from '../support/scratch'

const SCRIPT = '.claude/hooks/guard.sh'
const CASES = '.claude/gates/guard.yaml'
const blocking = (word) => `#!/bin/sh\nif grep -q '${word}'; then\n  echo No. >&2\n  exit 2\nfi\n`
const [STRICT, FIXED] = [blocking('push'), blocking('push --force')]
const cases = `cases:
  - { must-block: a forced push, tool: Bash, input: { command: git push --force } }
  - { must-pass: a push, tool: Bash, input: { command: git push } }
`
const wired = (entry = hookScript('guard.sh'), matcher = 'Bash') => hooksOn('PreToolUse', entry, matcher)
const OLD = { [SETTINGS]: wired(), [SCRIPT]: STRICT }
const read = (dir, path) => readFileSync(join(dir, path), 'utf8')
const settingsOf = (dir) => JSON.parse(read(dir, SETTINGS))

/** `shop` has the fix, uncommitted. Every repo is known. */
function fleet(others, fix = { [SCRIPT]: FIXED, [CASES]: cases }, start = OLD) {
  const { gatewatch, home } = scratchHome()
  const work = join(home, "Bo's work")
  const repos = Object.fromEntries(
    Object.entries({ shop: start, ...others }).map(([name, files]) => [name, committedRepo(join(work, name), files)]),
  )
  writeFiles(repos.shop, fix)
  writeFiles(home, {
    '.gatewatch/repos.jsonl': Object.values(repos)
      .map((dir) => JSON.stringify(dir))
      .join('\n'),
  })
  const rollout = (...args) => gatewatch(['rollout', 'guard', '--from', repos.shop, ...args])
  return { ...repos, work, home, gatewatch, rollout }
}

test('by default it reaches the repos on an older version, proves it there, and commits nothing', async () => {
  const { blog, docs, bare, rollout } = fleet({ blog: OLD, docs: OLD, bare: {} })
  const { code, stdout } = await rollout('--yes')
  expect(code).toBe(0)
  expect(stdout.match(/\+ if grep -q 'push --force'/g)).toHaveLength(1)
  expect(stdout.match(/2 cases passed/g)).toHaveLength(2)
  for (const dir of [blog, docs]) {
    expect([read(dir, SCRIPT), read(dir, CASES)]).toEqual([FIXED, cases])
    expect(git(dir, 'status', '--porcelain')).toBe(` M ${SCRIPT}\n?? .claude/gates/\n`)
  }
  expect(git(bare, 'status', '--porcelain')).toBe('')
  expect(await rollout()).toMatchObject({ code: 0, stdout: expect.stringContaining('up to date') })
})

test('a dry run, a run with no terminal and a run by an agent change nothing', async () => {
  const { work, shop, rollout, gatewatch } = fleet({ blog: OLD })
  const before = snapshotOf(work)
  const asAgent = (flag) => gatewatch(['rollout', 'guard', '--from', shop, flag], { env: { CLAUDECODE: '1' } })
  expect(await asAgent('--dry-run')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Would copy guard to 1 repo'),
  })
  expect(await asAgent('--yes')).toMatchObject({ code: 1, stderr: expect.stringContaining('An agent may not') })
  expect(await rollout()).toMatchObject({ code: 1, stderr: expect.stringContaining('Add --yes') })
  expect(snapshotOf(work)).toEqual(before)
})

test('a second fix follows a first that nobody committed', async () => {
  const { shop, blog, rollout } = fleet({ blog: OLD })
  await rollout('--yes')
  writeFiles(shop, { [SCRIPT]: `${FIXED}exit 0\n` })
  expect((await rollout('--yes')).code).toBe(0)
  expect(read(blog, SCRIPT)).toBe(`${FIXED}exit 0\n`)
})

test.each([
  ['the script that was replaced', STRICT, 0, FIXED],
  ['another script', blocking('deploy'), 1, blocking('deploy')],
])('after `enforce` of a gate that git never had, a repo with %s', async (_, held, code, result) => {
  const { shop, blog, gatewatch, rollout } = fleet({ blog: {} }, { ...OLD, '.claude/hooks/next.sh': FIXED }, {})
  writeFiles(blog, { ...OLD, [SCRIPT]: held })
  await gatewatch(['install', shop, '--yes'])
  await gatewatch(['trial', 'guard', shop, '--command', hookScript('next.sh'), '--yes'])
  await gatewatch(['enforce', 'guard', shop, '--yes'])
  expect(read(shop, SCRIPT)).toBe(FIXED)
  expect([(await rollout('--yes')).code, read(blog, SCRIPT)]).toEqual([code, result])
})

test.each([
  ['script', { [SCRIPT]: blocking('deploy') }, SCRIPT],
  ['cases', { [CASES]: `${cases}# ours\n` }, CASES],
  ['wiring', { [SETTINGS]: wired(undefined, 'Bash|Write') }, 'its entry'],
])('stops at a repo with its own %s, goes on with the rest, and replaces it when told to', async (_, own, named) => {
  const { blog, docs, rollout } = fleet({ blog: { ...OLD, ...own }, docs: OLD })
  const before = snapshotOf(blog)
  const { code, stderr } = await rollout('--yes')
  expect([code, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(named)]])
  expect(snapshotOf(blog)).toEqual(before)
  expect(read(docs, SCRIPT)).toBe(FIXED)
  expect((await rollout('--yes', '--overwrite')).code).toBe(0)
  expect(snapshotOf(blog)).toEqual(snapshotOf(docs))
})

test('does not put an old version over a newer one', async () => {
  const { blog, rollout } = fleet({ blog: { ...OLD, [SCRIPT]: FIXED } }, {})
  expect((await rollout('--yes')).code).toBe(1)
  expect(read(blog, SCRIPT)).toBe(FIXED)
})

test('outside git, the copy that most repos share is the older one', async () => {
  const work = scratchDir()
  const scripts = { a: STRICT, b: STRICT, own: blocking('deploy'), source: FIXED }
  for (const [name, script] of Object.entries(scripts)) aRepo({ ...OLD, [SCRIPT]: script }, join(work, name))
  await scratchHome().gatewatch(['rollout', 'guard', '--from', join(work, 'source'), work, '--yes'])
  expect(['a', 'b', 'own'].map((name) => read(join(work, name), SCRIPT))).toEqual([FIXED, FIXED, scripts.own])
})

test('a case that fails in one repo keeps every file there as it was, also behind a link', async () => {
  const fix = { [SCRIPT]: `${FIXED}[ ! -e "$CLAUDE_PROJECT_DIR/frozen" ] || exit 2\n`, [CASES]: cases }
  const { blog, docs, home, rollout } = fleet({ blog: { ...OLD, frozen: '' }, docs: OLD }, fix)
  renameSync(join(blog, '.claude/hooks'), join(home, 'hooks'))
  symlinkSync(join(home, 'hooks'), join(blog, '.claude/hooks'))
  const { code, stderr } = await rollout('--yes')
  expect([code, stderr]).toEqual([1, expect.stringMatching(/blog: 1 of 2 cases failed there.*"a push"/)])
  expect([read(blog, SCRIPT), existsSync(join(blog, CASES))]).toEqual([STRICT, false])
  expect(read(docs, SCRIPT)).toBe(fix[SCRIPT])
})

test('a repo that lacks the gate gets what it needs, and no secret or state', async () => {
  const source = {
    [SETTINGS]: wired(),
    [SCRIPT]: `#!/bin/sh\nhere=$(dirname "$0")\n[ -f "$here/.env" ] && . "$here/.env"\n. "$here/lib/check.sh"\n: "$here/seen.json"\ncheck "$here/words.txt"\n`,
    '.claude/hooks/lib/check.sh': 'check() { ! grep -qf "$1" || { echo No. >&2; exit 2; }; }\n',
    '.claude/hooks/words.txt': 'push --force\n',
    '.claude/hooks/other.sh': '#!/bin/sh\n',
    '.claude/hooks/.env': 'KEY=1\n',
    '.claude/hooks/seen.json': '{}',
    '.gitignore': 'seen.json\n',
    [CASES]: cases,
  }
  const theirs = `\ufeff{\r\n\t"env": {"A": "1"},\r\n\t"hooks": {\r\n\t\t"Stop": [\r\n\t\t\t{"hooks": [{"type": "command", "command": ${JSON.stringify(wrapCommand('true'))}}]}\r\n\t\t]\r\n\t}\r\n}\r\n`
  const own = { '.claude/hooks/words.txt': 'force\n', [SETTINGS]: theirs }
  const { bare, blog, work, rollout } = fleet({ bare: {}, blog: own }, {}, source)
  const { code, stdout } = await rollout(work, '--yes')
  expect(code).toBe(0)
  expect(git(bare, 'ls-files', '--others').trim().split('\n')).toEqual([
    CASES,
    SCRIPT,
    '.claude/hooks/lib/check.sh',
    '.claude/hooks/words.txt',
    SETTINGS,
  ])
  expect(statSync(join(bare, SCRIPT)).mode & 0o100).toBe(0o100)
  expect(settingsOf(bare)).toEqual(wired())
  expect(stdout).toMatch(/\.env is not copied.*keeps its own \.claude\/hooks\/words\.txt/s)
  expect(read(blog, '.claude/hooks/words.txt')).toBe('force\n')
  expect(read(blog, SETTINGS)).toMatch(/^\ufeff\{\r\n\t"env": \{"A": "1"\},/)
  expect(read(blog, SETTINGS)).not.toMatch(/[^\r]\n/)
  expect(JSON.parse(read(blog, SETTINGS).slice(1)).hooks.PreToolUse).toEqual(
    wired(wrapCommand(hookScript('guard.sh'))).hooks.PreToolUse,
  )
})

test('new wiring takes the place of the old, stays wrapped, and leaves a neighbour its matcher', async () => {
  const entry = { command: hookScript('guard.sh'), timeout: 5 }
  const { alone, shared, rollout } = fleet(
    {
      alone: { ...OLD, [SETTINGS]: wired(wrapCommand('${CLAUDE_PROJECT_DIR}/.claude/hooks/guard.sh')) },
      shared: { ...OLD, [SETTINGS]: JSON.stringify(wired(['true', hookScript('guard.sh')])) },
    },
    { [SETTINGS]: wired(entry, 'Bash|Write') },
  )
  expect((await rollout('--yes')).code).toBe(0)
  expect(settingsOf(alone)).toEqual(wired({ ...entry, command: wrapCommand(entry.command) }, 'Bash|Write'))
  expect(settingsOf(shared).hooks.PreToolUse).toEqual(
    [wired('true'), wired(entry, 'Bash|Write')].flatMap(({ hooks }) => hooks.PreToolUse),
  )
})

test('a Python gate takes its package along', async () => {
  const files = {
    '.claude/hooks/guard.py': 'import sys\nfrom lib import rules\nsys.exit(rules.judge(sys.stdin.read()))\n',
    '.claude/hooks/lib/__init__.py': '',
    '.claude/hooks/lib/rules.py': 'from . import words\ndef judge(text): return 2 * (words.BAD in text)\n',
    '.claude/hooks/lib/words.py': 'BAD = "--force"\n',
  }
  const { bare, rollout } = fleet(
    { bare: {} },
    {},
    { ...files, [SETTINGS]: wired(`python3 ${hookScript('guard.py')}`) },
  )
  expect((await rollout(bare, '--yes')).code).toBe(0)
  expect(Object.keys(files).map((path) => read(bare, path))).toEqual(Object.values(files))
})

test('an absolute path in the wiring points into each repo, and the cases try the new script', async () => {
  const { gatewatch, home } = scratchHome()
  const [shop, blog, bare] = ['shop', 'blog', 'bare'].map((name) => join(home, name))
  for (const dir of [shop, blog]) committedRepo(dir, { ...OLD, [SETTINGS]: wired(join(dir, SCRIPT)) })
  writeFiles(shop, { [SCRIPT]: FIXED, [CASES]: cases })
  const { code } = await gatewatch(['rollout', 'guard', '--from', shop, blog, committedRepo(bare, {}), '--yes'])
  expect(code).toBe(0)
  for (const dir of [blog, bare]) expect(settingsOf(dir)).toEqual(wired(join(dir, SCRIPT)))
})

test('a changed helper must also pass the cases of the other gates that load it', async () => {
  const loading = '#!/bin/sh\n. "$(dirname "$0")/lib.sh"\n'
  const start = { ...OLD, [SCRIPT]: loading, '.claude/hooks/lib.sh': STRICT }
  const neighbour = {
    [SETTINGS]: wired([hookScript('guard.sh'), hookScript('no-push.sh')]),
    '.claude/hooks/no-push.sh': loading,
    '.claude/gates/no-push.yaml': 'cases:\n  - { must-block: any push, tool: Bash, input: { command: git push } }\n',
  }
  const { rollout } = fleet({ blog: { ...start, ...neighbour } }, { '.claude/hooks/lib.sh': FIXED }, start)
  expect(await rollout('--yes')).toMatchObject({ code: 1, stderr: expect.stringContaining('"any push"') })
})

test('a copy that differs only in its line ends or its execute bit is mended', async () => {
  const { blog, docs, rollout } = fleet({ blog: { ...OLD, [SCRIPT]: STRICT.replaceAll('\n', '\r\n') }, docs: OLD }, {})
  chmodSync(join(docs, SCRIPT), 0o644)
  expect((await rollout('--yes')).stdout).toMatch(/CRLF to LF.*made executable/s)
  expect([read(blog, SCRIPT), statSync(join(docs, SCRIPT)).mode & 0o100]).toEqual([STRICT, 0o100])
})

test('names the cause of a failure in one line', async () => {
  const { shop, blog, bare, gatewatch, rollout } = fleet({ blog: { [SETTINGS]: '{ // ours\n}' }, bare: {} })
  const failures = [
    [await gatewatch(['rollout', 'nope', '--from', shop]), 'Its gates are: guard.'],
    [await gatewatch(['rollout', 'guard', '--from', join(shop, 'nope')]), 'is not a folder'],
    [await rollout(), 'No other known repo runs guard'],
    [await rollout(blog, '--yes'), 'settings.json:1: Claude Code rejects this file'],
  ]
  rmSync(join(shop, SCRIPT))
  failures.push([await rollout(bare), 'does not exist'])
  for (const [{ code, stderr }, cause] of failures) {
    expect([code, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(cause)]])
  }
  expect(existsSync(join(blog, SCRIPT))).toBe(false)
})

test('a write that fails takes back the files and folders before it', () => {
  const dir = writeFiles(scratchDir(), { kept: 'old', blocked: '' })
  const before = snapshotOf(dir)
  const write = (path, old = null) => ({ file: join(dir, path), before: old, after: textContents('new') })
  const writes = [write('kept', textContents('old')), write('made/deep/file'), write('blocked/file')]
  expect(() => writeAll(writes)).toThrow(/Could not write .*blocked\/file.*No file was changed/)
  expect(snapshotOf(dir)).toEqual(before)
  writeFileSync(join(dir, 'kept'), 'edited')
  expect(() => writeAll(writes)).toThrow('edited after the diff')
})

import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { STARTER_GATES } from '@/core/starter-gates'
import { testProject } from '@/gate-kit/gate-tests/run-tests'
import { addStarters, editGate, emptyRepo, runScript, stopWith, toolCall } from '../support/gate-project'
import { PROJECT_ROOT, writeFiles } from '../support/scratch'

function starter(name, files = {}) {
  const dir = addStarters(emptyRepo(files), name)
  return Object.assign((input, env) => runScript(dir, `.claude/hooks/${name}.mjs`, input, env), { dir })
}

test.each(STARTER_GATES.map(({ name }) => name))(
  '%s passes its own cases both ways, and no probe gets past',
  async (name) => {
    const { dir } = starter(name)
    const { gates, errors, untested } = await testProject(dir, { probe: true })
    expect([...errors, ...untested]).toEqual([])
    for (const { cases, probes } of gates) {
      expect(cases.filter(({ failure }) => failure)).toEqual([])
      expect(new Set(cases.map((result) => result.expect === 'must-pass')).size).toBe(2)
      expect(probes.filter(({ gotThrough }) => gotThrough)).toEqual([])
    }
    const source = readFileSync(join(dir, `.claude/hooks/${name}.mjs`), 'utf8')
    expect(source.split('\n').slice(0, 25).join('\n')).toContain('const OPTIONS = {')
  },
)

test('post-length counts a 41-character link as 23, and reports the measure of a post that passes', () => {
  const link = 'https://example.com/articles/hooks-2026-8'
  const text = `${'a'.repeat(235)} ${link}`
  expect([link.length, text.length]).toEqual([41, 277])
  expect(starter('post-length')(toolCall('mcp__x__post_tweet', { text }))).toMatchObject({
    verdict: 'pass',
    notes: [{ measure: 'characters', value: 259, limit: 280 }],
  })
})

describe('weekly-limit', () => {
  const send = toolCall('mcp__mail__send_email', {})

  test('lets exactly five of twelve parallel calls through', async () => {
    const { dir } = starter('weekly-limit')
    const call = () =>
      new Promise((resolve) => {
        const child = execFile(process.execPath, ['.claude/hooks/weekly-limit.mjs'], { cwd: dir }, () =>
          resolve(child.exitCode),
        )
        child.stdin.end(JSON.stringify(send))
      })
    const codes = await Promise.all(Array.from({ length: 12 }, call))
    expect(codes.sort().join('')).toBe('000002222222')
  })

  test("starts again on Monday in the machine's zone", () => {
    const run = starter('weekly-limit')
    editGate(run.dir, 'weekly-limit', 'limit: 5', 'limit: 1')
    const at = (time) => run(send, { TZ: 'Asia/Tokyo', GATEWATCH_REPLAY_AT: `${time}+09:00` }).verdict
    expect(['2026-12-28T00:00', '2027-01-03T23:59', '2027-01-04T00:00'].map(at)).toEqual(['pass', 'block', 'pass'])
  })
})

describe('verify-edit', () => {
  const edited = (run, path) => run(toolCall('Edit', { file_path: join(run.dir, path) }, 'PostToolUse'))

  test.each([
    ['with no tsconfig', {}],
    ['with a tsconfig', { 'tsconfig.json': { include: ['src'] } }],
    [
      'with a tsconfig that only refers to another',
      {
        'tsconfig.json': { files: [], references: [{ path: './tsconfig.app.json' }] },
        'tsconfig.app.json': { include: ['src'] },
      },
    ],
  ])("sends back a TypeScript file's own errors %s", (_name, config) => {
    const run = starter('verify-edit', {
      ...config,
      'src/bad.ts': 'export const a: number = ""',
      'src/good.ts': 'export const b = 1',
    })
    mkdirSync(join(run.dir, 'node_modules/.bin'), { recursive: true })
    symlinkSync(join(PROJECT_ROOT, 'node_modules/.bin/tsc'), join(run.dir, 'node_modules/.bin/tsc'))
    expect(edited(run, 'src/bad.ts')).toMatchObject({ verdict: 'block', reason: expect.stringContaining('TS2322') })
    expect(edited(run, 'src/good.ts').verdict).toBe('pass')
  })

  test('does not blame a file for a python3 that cannot start', () => {
    const run = starter('verify-edit', { 'a.py': 'a = 1', stub: '#!/bin/sh\necho No developer tools. >&2; exit 1' })
    editGate(run.dir, 'verify-edit', "python: 'python3'", "python: './stub'")
    expect(edited(run, 'a.py')).toMatchObject({ verdict: 'warn', reason: expect.stringContaining('developer tools') })
  })

  test('says so where the compiler is missing', () => {
    const run = starter('verify-edit', { 'a.go': 'package a' })
    editGate(run.dir, 'verify-edit', "go: 'go'", "go: 'no-such-go'")
    expect(edited(run, 'a.go')).toMatchObject({ verdict: 'warn', reason: expect.stringContaining('was not checked') })
  })
})

describe('relay', () => {
  test('two personas that keep writing to each other stop at the hop limit', async () => {
    const run = starter('relay', {
      'team/inbox/b/mail': 'x',
      // A session that answers its mail and then stops.
      'session.sh': `#!/bin/sh
        mkdir -p team/inbox/a; echo "$RELAY_HOP" > "team/inbox/a/$RELAY_HOP"; echo "$RELAY_HOP" > "team/inbox/b/$RELAY_HOP"
        echo '{"hook_event_name":"Stop"}' | node .claude/hooks/relay.mjs`,
    })
    editGate(run.dir, 'relay', /team: \[.*\]/, "team: ['a', 'b']")
    editGate(run.dir, 'relay', /command: \[.*\]/, "command: ['./session.sh']")
    expect(run(stopWith('Done.')).notes).toEqual([{ handoff: 'b' }])
    const log = () => readFileSync(join(run.dir, 'team/relay.log'), 'utf8')
    await expect.poll(log).toContain('stopped after 4 hand-overs')
    await expect
      .poll(() =>
        log()
          .match(/hop \d: \w -> \w/g)
          .sort(),
      )
      .toEqual(['hop 1: a -> b', 'hop 2: b -> a', 'hop 3: a -> b', 'hop 4: b -> a'])
  })

  test('hands the same mail over once, and keeps it when the start fails', () => {
    const run = starter('relay', { 'team/inbox/builder/mail': 'x' })
    editGate(run.dir, 'relay', /command: \[.*\]/, "command: ['./start.sh']")
    expect(run(stopWith('Done.'))).toMatchObject({ verdict: 'error', notes: [] })
    writeFiles(run.dir, { 'start.sh': '#!/bin/sh\n' })
    expect([run(stopWith('Done.')).notes, run(stopWith('Done.')).notes]).toEqual([[{ handoff: 'builder' }], []])
  })
})

test('memory-load keeps to its budget with whole notes, and leaves out a superseded one', () => {
  const note = (body, more = '') => `\ufeff---\r\nalways: true\r\n${more}---\r\n${body}`
  const { reason, injectedChars } = starter('memory-load', {
    '.claude/memory/a.md': note(`${'a'.repeat(3000)} END`),
    '.claude/memory/b.md': note('b'.repeat(3000)),
    '.claude/memory/new.md': note('We use Fly.', 'supersedes:\r\n  - old.md\r\n'),
    '.claude/memory/old.md': note('We use Heroku.'),
  })({ hook_event_name: 'SessionStart' })
  expect(injectedChars).toBeLessThanOrEqual(4000)
  expect(reason).toMatch(/a END\n[\s\S]*We use Fly\.\n\nNot loaded: \.claude\/memory\/b\.md/)
  expect(reason).not.toMatch(/bbb|Heroku/)
})

test('conventions works before the first commit, names each rule, and writes nothing that git would see', () => {
  const run = starter('conventions', { 'src/my café.js': 'console.log(Date.now())' })
  const { reason, notes } = run(stopWith('Done.'))
  expect(reason).toContain('src/my café.js:1: system-clock: ')
  expect(notes).toEqual([{ rule: 'system-clock' }, { rule: 'console-output' }])
  expect(existsSync(join(run.dir, '.claude/gates/.state/.gitignore'))).toBe(true)
})

test('finish-the-job sees a to-do that was pasted with no-break spaces', () => {
  const run = starter('finish-the-job', { 'TODO.md': '-\u00a0[\u00a0]\u00a0ship it \r\n' })
  expect(run(stopWith('Done.')).reason).toContain('TODO.md: ship it\n')
})

import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { parseCaseFile } from '@/gate-kit/gate-tests/case-file'
import { testProject } from '@/gate-kit/gate-tests/run-tests'
import { emptyRepo, repoWithGate } from '../support/gate-project'
import { scratchDir, scratchHome, writeFiles } from '../support/scratch'
import { startServer } from '../support/server'

const BOTH_WAYS = `cases:
  - must-block: a force push
    tool: Bash
    input: { command: git push --force }
  - must-pass: a plain push
    tool: Bash
    input: { command: git push }
`
const refusing = (how) => `if grep -q -e --force; then echo "Blocked: force push" >&2; ${how}; fi`
const failures = async (dir, options) => {
  const { gates, errors } = await testProject(dir, options)
  expect(errors).toEqual([])
  return gates.flatMap(({ cases }) => cases.map(({ failure }) => failure))
}

describe('gatewatch test', () => {
  test('prints each case and exits 0 when all hold, from a subfolder too', async () => {
    const dir = repoWithGate(refusing('exit 2'), BOTH_WAYS)
    const { code, stdout } = await scratchHome().gatewatch(['test'], { cwd: join(dir, '.claude/hooks') })
    expect(stdout).toMatch(/ok +must-block +block +a force push\n +ok +must-pass +pass +a plain push/)
    expect(stdout).toContain('2 passed, 0 failed')
    expect(code).toBe(0)
  })

  test('fails a must-block case on exit 1, in the table, the JSON and the JUnit', async () => {
    const dir = repoWithGate(refusing('exit 1'), BOTH_WAYS.replace('a force push', '"a <force> & \\e[2J push"'))
    const { gatewatch, home } = scratchHome()
    const table = await gatewatch(['test', dir])
    expect(table.stdout).toMatch(/guard\.yaml:2: .*Exit 1 does not block/)
    expect(table.stdout).not.toContain('\x1b')
    expect(table.code).toBe(1)

    const { stdout, code } = await gatewatch(['test', dir, '--json', '--junit', 'out/junit.xml'])
    expect(JSON.parse(stdout)).toMatchObject({ ok: false, passed: 1, failed: 1 })
    expect(code).toBe(1)
    const xml = readFileSync(join(home, 'out/junit.xml'), 'utf8')
    expect(xml).toContain('tests="2" failures="1"')
    expect(xml).toContain('name="must-block: a &#60;force&#62; &#38; \ufffd[2J push"')
  })

  test('judges an asyncRewake gate as its recorded runs are judged', async () => {
    const dir = repoWithGate(refusing('exit 2'), BOTH_WAYS.replace('must-block', 'must-warn'), { asyncRewake: true })
    expect(await failures(dir)).toEqual([null, null])
  })

  test('finds what a gate says however its accents were saved', async () => {
    const cases = BOTH_WAYS.replace('    tool', `    says: ${'café'.normalize('NFD')}\n    tool`)
    expect(await failures(repoWithGate(refusing('echo café >&2; exit 2'), cases))).toEqual([null, null])
  })

  test.each(['files: { a: x, a/b: y }', 'env: { A: "a\\0b" }'])('a case with %s fails alone', async (setting) => {
    const dir = repoWithGate(refusing('exit 2'), BOTH_WAYS.replace('    tool', `    ${setting}\n    tool`))
    expect(await failures(dir)).toEqual([expect.stringContaining('could not be set up'), null])
  })

  test('fails where there is nothing to test, or a case file is bad', async () => {
    const { gatewatch } = scratchHome()
    const empty = await gatewatch(['test', emptyRepo()])
    expect(empty).toMatchObject({ code: 1, stderr: expect.stringContaining('There are no cases') })

    const dir = writeFiles(repoWithGate(refusing('exit 2'), BOTH_WAYS), { '.claude/gates/gard.yaml': BOTH_WAYS })
    const { code, stdout } = await gatewatch(['test', dir])
    expect(stdout).toContain('gard.yaml:1: no command hook here is named gard. The gates are: guard.')
    expect(stdout).toContain('2 passed, 0 failed, 1 bad case file')
    expect(code).toBe(1)
  })

  test('tests every project in a named folder, and passes with the server down', async () => {
    const dir = repoWithGate(refusing('exit 2'), BOTH_WAYS)
    const { url, stop } = await startServer()
    await stop()
    const { code, stderr } = await scratchHome({ GATEWATCH_URL: url }).gatewatch(['test', dirname(dir)])
    expect(stderr).toContain('not sent to the dashboard')
    expect(code).toBe(0)
  })
})

describe('a case is judged as Claude Code would judge it', () => {
  test.each([
    ['a gate that blocks everything', 'exit 2', {}, [null, /verdict is block/]],
    ['a syntax error', 'if then', {}, [/only because it crashes/, /only because it crashes/]],
    ['a crash', 'exit 3', {}, [/fails with exit 3/, /fails with exit 3/]],
    ['a timeout', 'sleep 60; exit 2', { timeout: 0.2 }, [/times out/, /times out/]],
    ['a background gate', refusing('exit 2'), { async: true }, [/action goes through/, null]],
    ['a matcher that misses', refusing('exit 2'), { matcher: 'bash' }, [/never started/, /never started/]],
    ['an `if` that misses', refusing('exit 2'), { if: 'Bash(npm *)' }, [/never started/, /never started/]],
    ['a gate that leaves a child holding stdout', `sleep 2 & ${refusing('exit 2')}`, {}, [null, null]],
  ])('%s', async (_name, script, handler, expected) => {
    const wanted = expected.map((pattern) => pattern && expect.stringMatching(pattern))
    expect(await failures(repoWithGate(script, BOTH_WAYS, handler))).toEqual(wanted)
  })

  test("with the settings' env, an absolute file path, and without the tap", async () => {
    const command = wrapCommand('"$CLAUDE_PROJECT_DIR"/guard.sh')
    const dir = emptyRepo({
      '.claude/settings.json': {
        env: { MODE: 'strict' },
        hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] },
      },
      'guard.sh': '#!/bin/sh\n{ echo "$MODE $GATEWATCH_TEST"; grep -c "\\"file_path\\":\\"$PWD/a.txt"; } >&2; exit 2\n',
      '.claude/gates/guard.yaml':
        'cases:\n  - { must-block: x, tool: Read, input: { file_path: a.txt }, says: "strict 1\\n1" }',
    })
    writeFiles(process.env.HOME, { '.gatewatch/tap': 'exit 0' })
    expect(await failures(dir)).toEqual([null])
  })

  test('for a handler in exec form', async () => {
    const handler = { type: 'command', command: 'sh', args: ['${CLAUDE_PROJECT_DIR}/guard.sh'] }
    const dir = emptyRepo({
      '.claude/settings.json': { hooks: { PreToolUse: [{ hooks: [handler] }] } },
      'guard.sh': refusing('exit 2'),
      '.claude/gates/guard.yaml': BOTH_WAYS,
    })
    expect(await failures(dir)).toEqual([null, null])
  })

  test('`says` and `leaves` can fail it', async () => {
    const cases = `cases:
      - { must-pass: a, tool: Bash, says: goodbye }
      - { must-act: b, tool: Bash, leaves: { log: other } }
      - { must-act: c, tool: Bash, leaves: { missing: '' } }
      - { must-pass: d, tool: Bash, leaves: { log: null } }
      - { must-act: e, tool: Bash, says: hello, leaves: { log: seen } }`
    const script = 'echo hello; [ -d .git ] || echo seen > log'
    expect(await failures(repoWithGate(script, cases))).toEqual([
      'The gate does not say "goodbye".',
      'log does not contain "other".',
      'missing was not written.',
      'log should not exist.',
      null,
    ])
  })
})

test("a case's files reach the gate and never the real project, even through a link", async () => {
  const cases =
    'cases:\n  - { must-block: x, tool: Bash, says: from the case, files: { .claude/hooks/rules/a: from the case } }'
  const dir = repoWithGate('cat .claude/hooks/rules/a >&2; exit 2', cases)
  const shared = writeFiles(scratchDir(), { a: 'real' })
  symlinkSync(shared, join(dir, '.claude/hooks/rules'))
  const { gatewatch, env } = scratchHome()
  expect((await gatewatch(['test', dir])).code).toBe(0)
  expect(readFileSync(join(shared, 'a'), 'utf8')).toBe('real')
  expect(readdirSync(env.TMPDIR)).toEqual([])
})

describe('a case file', () => {
  const CASE = '  - must-block: x\n    tool: Bash\n'

  test.each([
    [`cases:\n${CASE}${CASE}    imput: {}\n`, /:6: Unrecognized key: "imput"/],
    [`cases:\n${CASE}  - tool: Bash\n`, /:4: a case needs exactly one of must-block/],
    [`cases:\n${CASE}    must-pass: y\n`, /:2: a case needs exactly one/],
    [`cases:\n${CASE}    input: ls\n`, /:4: input: /],
    [`cases:\n${CASE}    files:\n      ../outside: x\n`, /:5: .*a path inside the project/],
    [`cases:\n${CASE}    files:\n      .git/config: x\n`, /:5: .*a path inside the project/],
    [`cases:\n${CASE}\tinput: {}\n`, /:4: Tabs/],
    [`cases:\n${CASE}    tool: Edit\n`, /:4: Map keys must be unique/],
    [`cases:\n${CASE}    input: &a { b: *a }\n`, /:1: /],
    ['# nothing yet\n', /:1: there are no cases/],
  ])('%j is refused with its line', (text, message) => expect(() => parseCaseFile('a.yaml', text)).toThrow(message))

  test('reads the same with a BOM and CRLF, and is refused in UTF-16', async () => {
    const dir = repoWithGate(refusing('exit 2'), `\ufeff${BOTH_WAYS.replaceAll('\n', '\r\n')}`)
    expect(await failures(dir)).toEqual([null, null])
    writeFileSync(join(dir, '.claude/gates/guard.yaml'), `\ufeff${BOTH_WAYS}`, 'utf16le')
    expect((await testProject(dir)).errors[0].message).toContain('UTF-8')
  })

  test("must fit its gate's event", async () => {
    const { errors } = await testProject(repoWithGate('true', `cases:\n${CASE}  - must-pass: y\n    message: Done.\n`))
    expect(errors).toMatchObject([{ line: 4, message: 'this gate runs on PreToolUse, where a case needs a `tool`' }])
  })
})

describe('--probe', () => {
  const gaps = async (dir) => {
    const [{ probes }] = (await testProject(dir, { probe: true })).gates
    expect(probes.length).toBeGreaterThan(0)
    return probes.filter(({ gotThrough }) => gotThrough).map(({ variation }) => variation)
  }

  test('finds the draft one folder deeper that a top-level walk misses', async () => {
    const cases =
      'cases:\n  - { must-block: a draft, tool: Bash, input: { command: git push }, files: { articles/a.md: DRAFT } }'
    expect(await gaps(repoWithGate('! grep -qs DRAFT articles/*.md || exit 2', cases))).toEqual([
      'one folder deeper: articles/nested/a.md',
    ])
    expect(await gaps(repoWithGate('! grep -qr DRAFT articles || exit 2', cases))).toEqual([])
  })

  test('finds the sibling tools that a matcher leaves out', async () => {
    const cases = 'cases:\n  - { must-block: secrets, tool: Write, input: { file_path: .env, content: x } }'
    const script = '! grep -q "\\.env" || exit 2'
    expect(await gaps(repoWithGate(script, cases, { matcher: 'Write' }))).toEqual([
      'a sibling tool: Edit',
      'a sibling tool: Bash',
    ])
    expect(await gaps(repoWithGate(script, cases, { matcher: '*' }))).toEqual([])
  })

  test('finds the absolute paths that a literal match misses, and runs no command of a case', async () => {
    const cases = 'cases:\n  - { must-block: x, tool: Bash, input: { command: touch made.txt } }'
    const dir = repoWithGate(`! grep -q '"touch made.txt"' || exit 2`, cases)
    expect(await gaps(dir)).toEqual([
      'one folder deeper: nested/made.txt',
      'an absolute path: {project}/made.txt',
      'an absolute path: /usr/bin/touch',
    ])
    expect(existsSync(join(dir, 'made.txt'))).toBe(false)
  })
})

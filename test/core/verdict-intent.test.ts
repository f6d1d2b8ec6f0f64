import { describe, expect, test } from 'vitest'
import { agent } from '@/core/agents'

const resultOf = (event, result) => ({ event, exitCode: 0, stdout: '', stderr: '', ...result })
const judged = (event, result) => agent.judge(resultOf(event, result))
const json = (output) => ({ stdout: JSON.stringify(output) })
const specific = (event, fields) => json({ hookSpecificOutput: { hookEventName: event, ...fields } })
const HOOK = '/srv/shop/.claude/hooks'
const traceback = (file) =>
  `Traceback (most recent call last):\n  File "${file}", line 3, in <module>\n    x["a"]\nKeyError: 'a'`

describe('a crash on stderr', () => {
  const CRASHES = [
    `${HOOK}/a.sh: line 3: gtimeout: command not found`,
    `${HOOK}/a.sh: 3: jq: not found`,
    '/bin/sh: 1: uv: not found',
    'sh: jq: command not found',
    `${HOOK}/a.zsh:3: command not found: rg`,
    `${HOOK}/a.sh: 行 3: jq: コマンドが見つかりません`,
    `${HOOK}/a.sh: line 2: ${HOOK}/lib.sh: No such file or directory`,
    'env: node: No such file or directory',
    'env: ‘python’: No such file or directory',
    'xargs: ruff: No such file or directory',
    `${HOOK}/a.sh: line 2: declare: -A: invalid option\ndeclare: usage: declare [-afFirtx] [-p] [name[=value] ...]`,
    'grep: invalid option -- P\nusage: grep [-abcdDEFGHhIiJLlMmnOopqRSsUVvwXxZz] [-A num]',
    'date: illegal option -- d\nusage: date [-jnRu]',
    "stat: unrecognized option '--x'",
    'usage: grep [-abcDEFGHhIiJLlmnOoqRSsUVvwxZ] [-A num]',
    `${HOOK}/a.sh: 4: [[: not found`,
    `${HOOK}/a.sh: 4: [: x: unexpected operator`,
    `${HOOK}/a.sh: line 4: [: =: unary operator expected`,
    `${HOOK}/a.sh: line 4: \${a,,}: bad substitution`,
    `${HOOK}/a.sh: line 4: INPUT: unbound variable`,
    'jq: error (at <stdin>:1): Cannot index string with "a"',
    'jq: parse error: Invalid numeric literal at line 1, column 5',
    'sed: 1: "a.txt": invalid command code a',
    'parse error: Invalid numeric literal at line 1, column 7',
    '/usr/bin/python3: No module named yaml',
    traceback(`${HOOK}/a.py`),
    `${HOOK}/a.js:3\n  x.y\n    ^\n\nTypeError: Cannot read properties of undefined\n    at Object.<anonymous> (${HOOK}/a.js:3:5)`,
    `${HOOK}/a.rb:3:in 'fetch': key not found (KeyError)`,
    'panic: nil map\n\ngoroutine 1 [running]:\nmain.main()',
  ]

  test.each(CRASHES)('is a fault whatever the exit status: %j', (stderr) => {
    for (const event of ['PreToolUse', 'PostToolUse']) {
      expect(judged(event, { stderr })).toMatchObject({ verdict: 'pass', fault: 'crash-pass' })
      expect(judged(event, { stderr, exitCode: 2 })).toMatchObject({ verdict: 'block', fault: 'crash-block' })
      expect(judged(event, { stderr, exitCode: 1 })).toMatchObject({ verdict: 'error', fault: null })
    }
  })

  test('is found among the lines of a guard, and beside an answer', () => {
    const stderr = `Checking.\n./a.sh: line 3: jq: command not found\nAll is well.`
    expect(judged('PreToolUse', { stderr }).reason).toBe('./a.sh: line 3: jq: command not found')
    const allow = specific('PreToolUse', { permissionDecision: 'allow' })
    expect(judged('PreToolUse', { stderr, ...allow })).toMatchObject({ verdict: 'allow', fault: 'crash-pass' })
    expect(judged('PreToolUse', { stderr, ...json({ decision: 'block' }) }).fault).toBe('crash-block')
  })

  test.each([
    ['Stop', traceback('/srv/shop/app.py')],
    ['Stop', 'Tests fail:\nError: boom\n    at useCart (/srv/shop/src/hooks/cart.js:3:5)'],
    ['Stop', 'The build fails:\n./build.sh: line 3: tsc: command not found'],
    ['PreToolUse', `Blocked: the tests fail.\n${traceback('/srv/shop/test_cart.py')}`],
    ['PreToolUse', 'Blocked: echo "sh: 1: jq: not found"'],
    ['PreToolUse', 'Ticket: not found'],
    ['PreToolUse', 'No raw deploys.\nUsage: ./deploy.sh [stage]'],
    ['PostToolUse', "src/a.ts:3:1: Cannot find module './b'"],
    ['PostToolUse', '/srv/shop/a.py:3\nE501 line too long'],
  ])('is not what a gate on %s reports: %j', (event, stderr) => {
    expect(judged(event, { stderr, exitCode: 2 })).toMatchObject({ verdict: 'block', fault: null })
  })
})

describe('a tool that could not read', () => {
  const stderr = 'grep: rules.txt: No such file or directory'

  test.each([
    stderr,
    'cat: /etc/x: Permission denied',
    "sed: can't read rules.txt: No such file or directory",
    "head: cannot open 'rules.txt' for reading: No such file or directory",
    "awk: can't open file rules.txt",
    'grep: rules: Is a directory',
    'fatal: not a git repository (or any of the parent directories): .git',
  ])('is a crash where the gate passes, or says nothing else: %j', (line) => {
    expect(judged('PreToolUse', { stderr: `Checking.\n${line}` })).toMatchObject({ fault: 'crash-pass', reason: line })
    expect(judged('PreToolUse', { stderr: line, exitCode: 2 }).fault).toBe('crash-block')
  })

  test.each([
    ['PreToolUse', { stderr: `${stderr}\nNo force pushes.`, exitCode: 2 }],
    ['PreToolUse', { stderr, ...json({ decision: 'block' }) }],
    ['PostToolUse', { stderr, exitCode: 2 }],
    ['SessionStart', { stderr, stdout: 'Use pnpm.' }],
    ['PreToolUse', { stderr, input: { tool_name: 'Write', tool_input: { file_path: '/srv/shop/rules.txt' } } }],
    ['PreToolUse', { stderr: 'note: rules.txt: No such file or directory, so the defaults hold' }],
  ])('is none on %s with %j', (event, result) => expect(judged(event, result).fault).toBeNull())
})

describe('a refusal that nothing reads', () => {
  test.each([
    ['PreToolUse', json({ result: 'block', reason: 'Use another name.' })],
    ['PreToolUse', json({ action: 'DENY' })],
    ['PreToolUse', json({ permission: 'deny', user_message: 'No.' })],
    ['PreToolUse', json({ block: true, message: 'No.' })],
    ['PreToolUse', json({ allowed: false })],
    ['PreToolUse', json({ ok: false })],
    ['PreToolUse', json({ safe: false, reason: 'It deletes the repo.' })],
    ['Stop', json({ ok: false, reason: 'Run the tests first.' })],
    ['Stop', json({ status: 'failed', reason: 'Run the tests first.' })],
    ['PreToolUse', json({ hook_specific_output: { permission_decision: 'deny' } })],
    ['PreToolUse', json({ error: 'Blocked: rm -rf' })],
    ['PreToolUse', json({ continue: false, stopReason: 'Blocked: that file is not allowed.' })],
    ['PreToolUse', { stderr: 'BLOCKED: no force pushes' }],
    ['PreToolUse', { stderr: '[guard] BLOCK: rm -rf' }],
    ['PreToolUse', { exitCode: 1, stderr: 'BLOCKED: no.' }],
    ['PreToolUse', json({ msg: 'Operación denegada' })],
    ['PreToolUse', { stdout: '\u001b[31mAccess denied\u001b[0m for .env' }],
    ['UserPromptSubmit', json({ status: 'rejected' })],
    ['Stop', json({ verdict: 'block' })],
    ['SubagentStart', json({ result: 'deny' })],
    ['PreToolUse', json({ decision: '拒绝' })],
    ...[
      'このコマンドはブロックされました',
      '禁止修改此文件',
      'Comando bloqueado: no se permite rm',
      'Команда заблокирована',
    ].flatMap((stderr) => [0, 1].map((exitCode) => ['PreToolUse', { exitCode, stderr }])),
    ['PreToolUse', { exitCode: 1, stderr: 'Нельзя пушить в main' }],
    ['PreToolUse', { exitCode: 1, stderr: 'main に push しないでください' }],
  ])('is a lost block on %s: %j', (event, result) => expect(judged(event, result).fault).toBe('lost-block'))

  test.each([
    ['PreToolUse', json({ result: 'ok', blocked: false })],
    ['PreToolUse', json({ continue: false, stopReason: 'The budget is spent.' })],
    ['PreToolUse', json({ systemMessage: 'Next time this is blocked.' })],
    ['PreToolUse', json({ findings: [{ action: 'block' }], rules: { action: 'deny' } })],
    ['PreToolUse', json({ reason: 'No blocked patterns found' })],
    ['PreToolUse', { stderr: 'WARNING: this is forbidden in production' }],
    ['PreToolUse', { stderr: 'Checked 12 rules, 0 blocked' }],
    ['PreToolUse', { stderr: 'Loaded 12 blocked patterns' }],
    ['PreToolUse', { stderr: 'command: grep denied auth.log' }],
    ['PreToolUse', { stderr: 'ok src/blocked-users.ts' }],
    ['PreToolUse', { stderr: 'Do not forget the changelog.' }],
    ['PreToolUse', { stderr: 'Команда не заблокирована' }],
    ['PreToolUse', json({ ok: true, reason: 'Fine.' })],
    ['Stop', json({ ok: false, error: 'channel_not_found' })],
    ['Stop', json({ success: false, message: 'Invalid token' })],
    ['Stop', json({ ok: false, reason: 'connect ECONNREFUSED' })],
    ['SessionEnd', json({ ok: false, reason: 'The backup is a day old.' })],
    ['PermissionDenied', { stderr: 'Denied: Bash' }],
    ['UserPromptSubmit', { stdout: 'Force pushes are forbidden.' }],
    ['PreToolUse', { exitCode: 1, stderr: '設定ファイルを読み込めません' }],
  ])('is not %s with %j', (event, result) => expect(judged(event, result).fault).toBeNull())

  test.each([
    ['PreToolUse', json({ result: 'block' }), '"permissionDecision":"deny"'],
    ['Stop', json({ ok: false, reason: 'No.' }), '{"decision":"block"'],
    ['Stop', json({ result: 'block' }), '{"decision":"block"'],
    ['PermissionRequest', { exitCode: 2, stderr: 'No.' }, '"behavior":"deny"'],
    ['PreToolUse', json({ decision: 'block', terminalSequence: null }), 'terminalSequence'],
    ['PreToolUse', json({ continue: false }), 'after the call has run'],
    ['PreToolUse', { stderr: 'Blocked.' }, 'Exit with 2, not 0'],
    ['SessionStart', json({ decision: 'block' }), 'No hook can block on SessionStart'],
    ['PreToolUse', { exitCode: 2, handler: { async: true } }, 'background'],
  ])('on %s, %j is mended with %s', (event, result, advice) => {
    expect(agent.adviceOnLostBlock(resultOf(event, result))).toContain(advice)
  })
})

describe('what a pass said to no effect', () => {
  test.each([
    ['PreToolUse', { stderr: 'WARNING: put notes under docs/.' }, 'text'],
    ['PostToolUse', { stdout: 'This file is over 500 lines long.' }, 'text'],
    ['UserPromptSubmit', { stderr: 'ドキュメントは docs/ に置いてください' }, 'text'],
    ['PreToolUse', json({ message: 'Prefer rg to grep.' }), 'text'],
    ['PreToolUse', json({ permissionDecision: 'allow' }), 'answer'],
    ['PreToolUse', json({ permissionDecision: 'ask' }), 'answer'],
    ['PermissionRequest', json({ decision: 'approve' }), 'answer'],
    ['SessionStart', json({ additionalContext: 'Use pnpm.' }), 'answer'],
    ['PreToolUse', json({ continue: true, suppressOutput: true }), null],
    ['Stop', json({ decision: 'approve' }), null],
    ['PostToolUse', { stdout: '✓ All checks passed' }, null],
    ['PostToolUse', { stdout: 'src/cart.ts 41ms' }, null],
    ['PostToolUse', { stdout: '1 file left unchanged' }, null],
    ['PreToolUse', { stderr: '(node:1) ExperimentalWarning: SQLite is experimental' }, null],
    ['PreToolUse', json({ session_id: 'a', message: 'Please look.' }), null],
    ['PostCompact', { stdout: 'Read the plan again.' }, null],
  ])('on %s, %j is %s', (event, result, unheard) => expect(agent.unheardIn(resultOf(event, result))).toBe(unheard))

  test.each(['allow', 'ask'])('the advice shows its own %s', (permissionDecision) => {
    const advice = agent.adviceOnUnheard(resultOf('PreToolUse', json({ permissionDecision })))
    const { verdict } = judged('PreToolUse', { stdout: advice.split('`')[1] })
    expect(verdict).toBe(permissionDecision)
  })
})

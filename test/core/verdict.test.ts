import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { canBlock, HOOK_EVENTS, isToolEvent, matcherTarget } from '@/core/agents/claude-code/events'
import { judge } from '@/core/agents/claude-code/verdict'

const run = (event, result) => judge({ event, exitCode: 0, stdout: '', stderr: '', ...result })
const summary = (event, result) => {
  const { verdict, fault } = run(event, result)
  return [verdict, fault].join(' ').trim()
}
const json = (output) => ({ stdout: JSON.stringify(output) })
const specific = (event, fields) => json({ hookSpecificOutput: { hookEventName: event, ...fields } })

describe('events', () => {
  test('there are 35, six of them about one tool call', () => {
    expect(HOOK_EVENTS).toHaveLength(35)
    expect(HOOK_EVENTS.filter(isToolEvent).sort()).toEqual([
      'PermissionDenied',
      'PermissionRequest',
      'PostToolUse',
      'PostToolUseFailure',
      'PreSkillShellCommand',
      'PreToolUse',
    ])
  })

  test.each([
    [{ hook_event_name: 'PreToolUse', tool_name: 'Bash' }, 'Bash'],
    [{ hook_event_name: 'SubagentStop', agent_type: '' }, ''],
    [{ hook_event_name: 'FileChanged', file_path: '/a/b/.env' }, '.env'],
    [{ hook_event_name: 'Stop', tool_name: 'Bash' }, null],
    [{ hook_event_name: 'constructor' }, null],
  ])('the matcher of %j is tested against %j', (input, target) => expect(matcherTarget(input)).toBe(target))
})

describe('added context', () => {
  test.each([
    ['SessionStart', 'context'],
    ['SubagentStart', 'context'],
    ['UserPromptSubmit', 'context'],
    ['Stop', 'block'],
    ['SubagentStop', 'block'],
    ['PreToolUse', 'warn'],
    ['PostToolUse', 'warn'],
    ['NextMonthsEvent', 'warn'],
  ])('on %s is %s', (event, verdict) => {
    const judged = run(event, specific(event, { additionalContext: 'Use pnpm.' }))
    expect(judged).toEqual({ verdict, fault: null, reason: 'Use pnpm.', injectedChars: 9 })
  })

  test('plain text reaches the model on five events only', () => {
    const readers = HOOK_EVENTS.filter((event) => run(event, { stdout: 'hello\n' }).injectedChars === 5)
    expect(readers.sort()).toEqual([
      'PostModelSwitch',
      'PreCompact',
      'SessionStart',
      'UserPromptExpansion',
      'UserPromptSubmit',
    ])
  })

  test('is nothing when empty', () => {
    expect(summary('Stop', specific('Stop', { additionalContext: '' }))).toBe('pass')
  })
})

test.each([
  ['MessageDisplay', specific('MessageDisplay', { displayContent: '' }), 'rewrite'],
  ['PostToolUse', specific('PostToolUse', { updatedToolOutput: 'x' }), 'rewrite'],
  ['Stop', json({ systemMessage: 'Careful.' }), 'warn'],
  ['Stop', json({ continue: false }), 'halt'],
  ['SessionStart', json({ continue: false }), 'pass'],
  ['Elicitation', specific('Elicitation', { action: 'decline' }), 'block'],
  ['PreSkillShellCommand', specific('PreSkillShellCommand', { permissionDecision: 'ask' }), 'block'],
  ['WorktreeCreate', { exitCode: 1, stderr: 'fatal: bad ref' }, 'block crash-block'],
  ['SessionEnd', { exitCode: 2, stderr: 'Saved the log.' }, 'error'],
  ['PostToolUse', { exitCode: 2, stderr: 'Lint failed.', handler: { asyncRewake: true } }, 'warn'],
  ['NextMonthsEvent', { exitCode: 2, stderr: 'No.' }, 'block'],
  ['NextMonthsEvent', specific('NextMonthsEvent', { somethingNew: 1 }), 'pass'],
])('%s with %j is %s', (event, result, expected) => expect(summary(event, result)).toBe(expected))

describe('a lost block', () => {
  test.each([
    ['PreToolUse', { exitCode: 1, stderr: 'Refusing to push to main.' }],
    ['PreToolUse', { exitCode: 1, stdout: '🚫 .env is protected' }],
    ['PreToolUse', { exitCode: 1, stderr: 'Force pushes are not allowed' }],
    ['PreToolUse', { stdout: "{'decision': 'block', 'reason': 'printed, not dumped'}" }],
    ['PreToolUse', { ...json({ decision: 'block' }), handler: { async: true } }],
    ['PreToolUse', { stdout: '{decision: block, reason: unquoted}' }],
    ['UserPromptSubmit', { stdout: 'Checking…\n{"decision":"block"}' }],
    ['PermissionRequest', { exitCode: 2, stderr: 'No.' }],
    ['PermissionRequest', json({ decision: 'block' })],
    ['PostToolUse', specific('PostToolUse', { permissionDecision: 'deny' })],
    ['Stop', specific('Stop', { decision: 'block', reason: 'Misplaced.' })],
    ['Stop', { exitCode: 2, stderr: 'The tests fail: No such file or directory: a.txt' }],
    ['SessionStart', json({ decision: 'block' })],
  ])('is %s with %j', (event, result) => expect(run(event, result).fault).toBe('lost-block'))

  test.each([
    ['PreToolUse', { exitCode: 1, stderr: 'Traceback (most recent call last):\n  File "block.py"\nKeyError: 1' }],
    ['PreToolUse', { exitCode: 1, stderr: 'TypeError: blocked is not a function\n    at main (/a/deny.js:1:2)' }],
    ['PreToolUse', { exitCode: 1, stderr: 'cat: /etc/x: Permission denied' }],
    ['PreToolUse', { exitCode: 1, stderr: './block-push.sh: line 3: jq: command not found' }],
    ['PreToolUse', { exitCode: 1, stderr: '/repo/hooks/block-push.sh: could not read the config' }],
    ['PreToolUse', { exitCode: 1, stderr: 'curl: (7) Failed to connect: Connection refused' }],
    ['PreToolUse', json({ systemMessage: 'A hook denies with {"decision":"block"}.' })],
    ['PreToolUse', json({ decision: 'approve', reason: 'Not blocked.' })],
    ['PostToolUse', { stderr: '{"tool_input":{"options":{"behavior":"block"}}}' }],
    ['SessionStart', { stdout: 'To refuse, print {"decision":"block"}.' }],
    ['UserPromptSubmit', { stdout: 'To refuse, print {"decision":"block"}.' }],
    ['PostToolUse', { stdout: "+  return { decision: 'block' }" }],
    ['PostToolUse', json({ systemMessage: "It returns { decision: 'block' }." })],
    ['PreToolUse', json({ hook_event_name: 'PreToolUse', tool_input: { decision: 'reject' } })],
    ['Notification', { exitCode: 1, stderr: 'Request blocked by the proxy.' }],
    ['Stop', { exitCode: 2, stderr: 'sh: 0: cannot open ./gone.sh: No such file' }],
  ])('is not %s with %j', (event, result) => expect(run(event, result).fault).toBeNull())

  test('keeps the reason that the gate gave', () => {
    expect(run('PreToolUse', { stdout: 'hi\n{"decision":"block","reason":"No pushes."}' }).reason).toBe('No pushes.')
  })
})

describe('a crash that blocks', () => {
  test.each([
    "./a.sh: line 4: syntax error near unexpected token `fi'",
    "/usr/bin/python3.12: can't open file '/x/a.py': [Errno 2] No such file or directory",
    '/home/me/my shop/a.sh: 2: Syntax error: "then" unexpected',
    "/home/me/my shop/.venv/bin/python: can't open file 'a.py'",
    'error: Failed to spawn: `a.py`\n  Caused by: No such file or directory (os error 2)',
    'usage: a.py [-h]\na.py: error: unrecognized arguments: --x',
  ])('is %j', (stderr) => expect(summary('PreToolUse', { exitCode: 2, stderr })).toBe('block crash-block'))

  test.each([
    '  File "a.py", line 1\n    def\nSyntaxError: invalid syntax',
    'deploy.sh does not parse:\ndeploy.sh: line 2: syntax error near unexpected token',
    'Blocked: the file is not found in the manifest',
  ])('is not a gate that reports %j', (stderr) => expect(summary('PostToolUse', { exitCode: 2, stderr })).toBe('block'))
})

describe('for any result', () => {
  const fragment = fc.constantFrom('{', '}', '"decision":"block"', '"continue":false', ',', '\n', 'BLOCKED', '{}')
  const output = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.json(),
    fc.array(fragment).map((parts) => parts.join('')),
    fc.constantFrom('{"decision":"block"}', '{"continue":false}', '{"systemMessage":"x"}'),
  )
  const results = fc.record({
    event: fc.constantFrom(...HOOK_EVENTS, 'NextMonthsEvent', '__proto__'),
    exitCode: fc.constantFrom(0, 1, 2, 127, null),
    stdout: output,
    stderr: output,
    timedOut: fc.boolean(),
    handler: fc.constantFrom({}, { async: true }, { onFailure: 'block' }),
  })

  test('a fault agrees with the verdict, and only a hook that is waited for can block', () => {
    const property = fc.property(results, (result) => {
      const { verdict, fault } = judge(result)
      if (fault) expect(verdict === 'block').toBe(fault === 'crash-block')
      if (verdict === 'block') expect(canBlock(result.event) && !result.handler.async).toBe(true)
      if (result.timedOut && !result.handler.onFailure) expect(verdict).toBe('timeout')
    })
    fc.assert(property, { seed: 1, numRuns: 3000 })
  })

  test('space around stdout changes nothing', () => {
    const property = fc.property(results, (result) => {
      expect(judge({ ...result, stdout: `\r\n ${result.stdout}\r\n` })).toEqual(judge(result))
    })
    fc.assert(property, { seed: 2, numRuns: 1000 })
  })

  test('a deny is found after ten megabytes of output', () => {
    const stdout = `${'{ "decision" : '.repeat(700_000)}\n{"decision":"block"}`
    expect(summary('PreToolUse', { stdout })).toBe('error lost-block')
  })
})

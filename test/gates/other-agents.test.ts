import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { ADAPTERS, recogniseAgent } from '@/core/agents'
import { inputUnder } from '@/gate-kit/gate-tests/agent-input'
import { testProject } from '@/gate-kit/gate-tests/run-tests'
import { planReplay } from '@/gate-kit/replay/plan-replay'
import { runReplay } from '@/gate-kit/replay/run-replay'
import { allow, ask, block, context, pass, rewrite, warn } from '@/gate-kit/sdk'
import { answerFor } from '@/gate-kit/sdk/answer'
import { callsInPatch } from '@/gate-kit/sdk/patch'
import { inCallersTerms, readRequest } from '@/gate-kit/sdk/request'
import { planAddition } from '@/gate-kit/starter-gates/plan-addition'
import { rememberRepos } from '@/hooks-client/repos/known-repos'
import { addStarters, editGate, emptyRepo, repoWithGate, runScript, toolCall } from '../support/gate-project'
import { scratchHome } from '../support/scratch'

const OTHERS = ['copilot', 'codex', 'gemini'] as const
const BEFORE_TOOL = { copilot: 'PreToolUse', codex: 'PreToolUse', gemini: 'BeforeTool' }

function under(name, tool, input, cwd = '/shop', event = BEFORE_TOOL[name]) {
  const common = { session_id: 's', prompt_id: 'p', cwd, transcript_path: '/t/s.jsonl', ...toolCall(tool, input) }
  return inputUnder(ADAPTERS[name], event, common)
}

describe.each(OTHERS)('under %s', (name) => {
  const agent = ADAPTERS[name]
  const judged = (event, decision) => {
    const { json, stderr = '', exitCode } = answerFor(agent.commonEvent(event), decision, { agent: name, event })
    const result = { event, exitCode, stdout: json ? JSON.stringify(json) : '', stderr }
    return { ...agent.judge(result), isHidden: agent.hidesReason(result) }
  }

  test.each(agent.eventsOf('before-tool', 'permission', 'after-tool', 'prompt', 'turn-end'))(
    'a block on %s holds, and the model reads why',
    (event) => {
      expect(judged(event, block('No.'))).toMatchObject({
        verdict: 'block',
        fault: null,
        reason: 'No.',
        isHidden: false,
      })
      expect(['ask', 'block']).toContain(judged(event, ask('Sure?')).verdict)
      expect(judged(event, pass())).toMatchObject({ verdict: 'pass', fault: null })
      expect(['pass', 'allow']).toContain(judged(event, allow()).verdict)
    },
  )

  test('context, a warning and a rewrite arrive', () => {
    for (const event of agent.eventsOf('session-start', 'prompt'))
      expect(judged(event, context('x')).verdict).toBe('context')
    for (const event of agent.eventsOf('before-tool', 'after-tool'))
      expect(judged(event, warn('x')).verdict).toBe('warn')
    for (const event of agent.eventsOf('before-tool'))
      expect(judged(event, rewrite({ command: 'ls' })).verdict).toBe('rewrite')
  })

  test.each([
    ['Bash', { command: 'ls' }],
    ['Write', { file_path: '/shop/a.txt', content: 'one\n\ntwo\n' }],
    ['Edit', { file_path: '/shop/a.txt', old_string: 'one', new_string: 'two' }],
    ...(name === 'copilot' ? [] : [['mcp__x__post_tweet', { text: 'Hello' }]]),
  ])('a gate reads %s as it does under Claude Code', (tool, details) => {
    for (const event of agent.eventsOf('before-tool')) {
      const input = under(name, tool, details, '/shop', event)
      expect(recogniseAgent(input)).toBe(name)
      expect(readRequest(input, {})).toMatchObject({
        caller: { agent: name, event },
        inputs: [{ session_id: 's', ...toolCall(tool, details) }],
      })
    }
  })

  test('the starter guards pass their own cases', async () => {
    const dir = addStarters(emptyRepo(), 'post-length', 'inbox-lock')
    const { gates, errors } = await testProject(dir, { agent: name, jobs: 2 })
    expect(errors).toEqual([])
    expect(gates).toHaveLength(2)
    const failures = gates.flatMap(({ cases }) => cases.flatMap(({ failure }) => failure ?? []))
    // Copilot names an MCP tool `server-tool`, as `add` warns.
    expect(failures).toEqual(Array(name === 'copilot' ? 4 : 0).fill(expect.stringContaining('never started')))
  })
})

test('a rewrite goes back in the caller’s fields, and a patch that cannot take one is refused', () => {
  const details = { file_path: '/shop/a.txt', content: 'x\n' }
  const back = (name) => inCallersTerms(rewrite(details), readRequest(under(name, 'Write', details), {}))
  expect(back('copilot')).toEqual(rewrite({ path: '/shop/a.txt', file_text: 'x\n' }))
  expect(back('codex').kind).toBe('block')
})

describe('a patch', () => {
  const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n')

  test('is a call for each file, and its hunks make one edit', () => {
    const dir = emptyRepo({ 'a.txt': 'a\nb\nc\nd\ne\n', 'b.txt': 'old\n', 'c.txt': 'x\ny\n' })
    const text = patch(
      ...['*** Update File: a.txt', '@@', ' a', '-b', '+B', '@@ d', '-e', '+E', '*** End of File'],
      ...['*** Delete File: b.txt', '*** Update File: c.txt', '*** Move to: d.txt', '@@', '-x', '+z'],
    )
    expect(callsInPatch(text, dir).map(({ tool_input }) => Object.values(tool_input))).toEqual([
      [join(dir, 'a.txt'), 'a\nb\nc\nd\ne', 'a\nB\nc\nd\nE'],
      [join(dir, 'b.txt'), 'old\n', ''],
      [join(dir, 'c.txt'), 'x\ny\n', ''],
      [join(dir, 'd.txt'), 'z\ny\n'],
    ])
  })

  test('is refused for its second file, and passes where no file offends', () => {
    const dir = addStarters(emptyRepo(), 'post-length')
    const run = (length) => {
      const command = patch('*** Add File: notes.txt', '+hello', '*** Add File: posts/a.txt', `+${'a'.repeat(length)}`)
      const input = { ...under('codex', 'Write', {}, dir), tool_input: { command } }
      return runScript(dir, '.claude/hooks/post-length.mjs', input, { CLAUDE_PROJECT_DIR: undefined })
    }
    expect(run(281).reason).toContain('281 of 280')
    expect(run(280).verdict).toBe('pass')
  })
})

test('a crash lets the call through under Copilot too, which denies on exit 1', () => {
  const dir = addStarters(emptyRepo(), 'post-length')
  editGate(dir, 'post-length', 'const post = postIn(input)', 'const post = input.missing.field')
  const { stdout, stderr, verdict } = runScript(
    dir,
    '.claude/hooks/post-length.mjs',
    under('copilot', 'Bash', { command: 'ls' }, dir),
  )
  expect({ stdout, verdict }).toEqual({ stdout: '', verdict: 'pass' })
  expect(stderr).toContain('TypeError')
})

test('a claim is not called unbacked for want of a transcript that the gate can read', () => {
  const dir = addStarters(
    emptyRepo({ '.gemini/tmp/s.jsonl': '{"type":"user","content":[{"text":"Go"}]}\n' }),
    'finish-the-job',
  )
  const input = {
    hook_event_name: 'AfterAgent',
    timestamp: new Date().toISOString(),
    transcript_path: join(dir, '.gemini/tmp/s.jsonl'),
    prompt_response: 'All tests pass.',
    stop_hook_active: false,
  }
  expect(runScript(dir, '.claude/hooks/finish-the-job.mjs', input)).toMatchObject({ stdout: '', stderr: '' })
})

const NESTED_DENY = `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"No."}}'`
const MUST_BLOCK = 'cases:\n  - { must-block: a push, tool: Bash, input: { command: git push } }\n'

test.each([
  ['Claude Code’s deny', NESTED_DENY, ['gemini']],
  ['a silent exit 2', 'exit 2', ['codex', 'gemini']],
  ['exit 1', 'echo "Blocked: no pushes" >&2; exit 1', ['claude-code', 'codex', 'gemini']],
])('test --agent fails %s where it is lost', async (_name, script, losing) => {
  const dir = repoWithGate(script, MUST_BLOCK)
  for (const agent of ['claude-code', ...OTHERS] as const) {
    const { gates } = await testProject(dir, { agent })
    expect([agent, gates[0]?.cases[0]?.failure !== null]).toEqual([agent, losing.includes(agent)])
  }
})

test('test --agent gives the agent’s own fix, and names the cases that it could never be given', async () => {
  const dir = addStarters(repoWithGate(NESTED_DENY, MUST_BLOCK), 'display-rewrite')
  const { code, stdout } = await scratchHome().gatewatch(['test', dir, '--agent', 'gemini'])
  expect(code).toBe(1)
  expect(stdout).toContain('{"decision":"deny","reason":"…"}')
  expect(stdout).toContain('display-rewrite: Gemini CLI has no event like MessageDisplay')
})

test('a replay judges each run by its own agent’s rules', async () => {
  const dir = repoWithGate(NESTED_DENY)
  rememberRepos([dir])
  const runs = OTHERS.map((agent) => {
    const input = under(agent, 'Bash', { command: 'git push' }, dir)
    return { id: agent, agent, event: input.hook_event_name, handlerName: 'guard', repoKey: dir, startedAt: 1, input }
  })
  const replayed = await runReplay(planReplay(runs as never, undefined), () => {}, {})
  expect(replayed.map(({ verdict, fault }) => fault ?? verdict)).toEqual(['block', 'block', 'lost-block'])
})

describe('add', () => {
  test('speaks of another agent only where the owner uses it', () => {
    expect(planAddition('no-empty-promise', emptyRepo()).notes).toEqual([])
    const shared = emptyRepo({ '.github/hooks/mine.json': {}, '.gemini/settings.json': {} })
    expect(planAddition('no-empty-promise', shared).notes).toEqual([
      expect.stringMatching(/^Under Copilot CLI, no-empty-promise does nothing/),
      expect.stringMatching(/^Under Gemini CLI/),
      expect.stringContaining('gatewatch add no-empty-promise --agent gemini'),
    ])
  })

  test('--agent wires the same script in that agent’s file and terms', async () => {
    const dir = addStarters(emptyRepo({ '.gemini/settings.json': '// Mine\n{}\n' }), 'post-length')
    const { gatewatch } = scratchHome()
    expect((await gatewatch(['add', 'post-length', dir, '--agent', 'gemini', '--yes'])).code).toBe(0)
    expect(
      JSON.parse(readFileSync(join(dir, '.gemini/settings.json'), 'utf8').replace('// Mine', '')).hooks.BeforeTool,
    ).toMatchObject([{ matcher: '^(write_file$|replace$|run_shell_command$|mcp_)', hooks: [{ timeout: 10_000 }] }])
    expect(planAddition('post-length', dir, 'gemini').settings).toBeNull()
    const { gates, borrowed } = await testProject(dir, { agent: 'gemini' })
    expect({ borrowed, failed: gates[0]?.cases.filter(({ failure }) => failure) }).toEqual({ borrowed: [], failed: [] })
    expect(() => planAddition('display-rewrite', dir, 'codex')).toThrow(/does nothing/)
  })
})

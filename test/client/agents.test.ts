import { expect, test } from 'vitest'
import { sanitizeRun } from '@/core/masking/sanitize'
import { runSchema } from '@/core/wire/run'
import { withoutText } from '@/hooks-client/privacy/without-text'
import { capturedInput } from '../support/agent-inputs'
import { aRun } from '../support/runs'
import { scratchDir } from '../support/scratch'
import { finishedRuns, hookInput, tappedHome } from '../support/tap'

/** What an agent inherits that was started from the shells of all the others. */
const OUTER = {
  CLAUDE_CODE_SESSION_ID: 'outer',
  GEMINI_SESSION_ID: 'outer',
  COPILOT_PROJECT_DIR: '/outer',
  COPILOT_CLI: '1',
}

async function recorded(input: object, env: Record<string, string>) {
  await tappedHome().run('echo Blocked >&2; exit 1', { stdin: JSON.stringify(input), env })
  return (await finishedRuns())[0]
}

test.each([
  ['claude-code', 'PreToolUse', 'error', JSON.parse(hookInput())],
  ['copilot', 'preToolUse', 'block', capturedInput('copilot/preToolUse')],
  ['copilot', 'PreToolUse', 'block', capturedInput('copilot/from-claude-settings/PreToolUse')],
  ['copilot', 'permissionRequest', 'error', capturedInput('copilot/permissionRequest')],
  ['codex', 'PreToolUse', 'error', capturedInput('codex/PreToolUse')],
  ['gemini', 'BeforeTool', 'error', capturedInput('gemini/BeforeTool')],
  ['cursor', 'preToolUse', 'unknown', { hook_event_name: 'preToolUse', cursor_version: '2.4' }],
])('a run of %s on %s knows its agent among the variables of others', async (agent, event, verdict, input) => {
  expect(await recorded(input, OUTER)).toMatchObject({ agent, verdict, input: { hook_event_name: event } })
})

test('the variables decide where the input does not', async () => {
  const moved = capturedInput('gemini/SessionStart', { transcript_path: '/data/chat.jsonl' })
  expect(await recorded(moved, { GEMINI_SESSION_ID: moved.session_id })).toMatchObject({ agent: 'gemini' })
  const start = capturedInput('copilot/from-claude-settings/SessionStart')
  expect(await recorded(start, { COPILOT_PROJECT_DIR: '/shop' })).toMatchObject({ agent: 'copilot' })
  expect(await recorded(start, { COPILOT_CLI: '1' })).toMatchObject({ agent: 'other', verdict: 'unknown' })
})

test('a run of Codex is not filed under the project of an outer agent', async () => {
  const cwd = scratchDir('inner')
  expect(await recorded(capturedInput('codex/PreToolUse', { cwd }), OUTER)).toMatchObject({ repo: cwd })
})

const sanitized = (name: string, fields: object) =>
  sanitizeRun(runSchema.parse({ ...aRun(), input: { hook_event_name: 'postToolUse', ...capturedInput(name, fields) } }))

test.each([
  ['copilot/postToolUse', { toolArgs: { path: '/shop/.env' }, toolResult: { textResultForLlm: 'A=plumtree' } }],
  ['copilot/from-claude-settings/PostToolUse', { tool_input: { path: '.env' }, tool_result: { text: 'A=plumtree' } }],
  ['copilot/preToolUse.create', { toolArgs: { path: '/shop/.env', file_text: 'A=plumtree' } }],
  ['codex/PreToolUse.apply_patch', { tool_input: { command: '*** Begin Patch\n*** Add File: .env\n+A=plumtree\n' } }],
  ['gemini/AfterTool', { tool_input: { file_path: '.env' }, tool_response: { llmContent: 'A=plumtree' } }],
])('a secret file is masked in %s, and no other is', (name, fields) => {
  expect(JSON.stringify(sanitized(name, fields))).not.toContain('plumtree')
  const harmless = JSON.parse(JSON.stringify(fields).replace('.env', 'notes.txt'))
  expect(JSON.stringify(sanitized(name, harmless))).toContain('plumtree')
})

test('without its text, a run of Copilot keeps its session and tool', () => {
  expect(withoutText(sanitized('copilot/postToolUse', {})).input).toEqual({
    hook_event_name: 'postToolUse',
    session_id: capturedInput('copilot/postToolUse').sessionId,
    tool_name: 'bash',
  })
})

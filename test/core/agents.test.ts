import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { globSync } from 'tinyglobby'
import { describe, expect, test } from 'vitest'
import { ADAPTERS, agent, eventOf, eventUnder, judgeRun, judgeUnder, partsOfCall, recogniseAgent } from '@/core/agents'

const FIXTURES = 'test/fixtures/agents'
const read = (file: string) => JSON.parse(readFileSync(`${FIXTURES}/${file}`, 'utf8'))
const captured = (file: string) => {
  const input = read(`${file}.json`)
  return { ...input, hook_event_name: eventOf(input, recogniseAgent(input)) }
}
const FOLDERS = ['codex', 'gemini', 'copilot', 'copilot/from-claude-settings']
const agentIn = (path: string) => path.split('/')[0] as keyof typeof ADAPTERS

const MEANT_TO_REFUSE = /deny|block|refusal|exit2|continue-false|broken-json/

describe.each(FOLDERS)('the results recorded from %s', (folder) => {
  const adapter = ADAPTERS[agentIn(folder)]
  const rows: ReturnType<typeof read>[] = read(`${folder}/verdicts.json`)
  test.each(rows.map((row) => [row.event, row.case, row]))('%s, %s', (event, name, row) => {
    const result = { ...row, exitCode: row.exit }
    const { verdict, fault, reason } = adapter.judge(result)
    const kind = adapter.eventKind(event)
    const stopped =
      kind === 'turn-end'
        ? row.forcedTurn
        : kind === 'after-tool'
          ? row.modelSawText && !/context/.test(name)
          : !row.toolRan && !row.rewrittenToolRan
    expect(['block', 'ask', 'halt'].includes(verdict)).toBe(stopped)
    expect(verdict === 'rewrite').toBe(row.rewrittenToolRan === true)
    expect(verdict === 'halt').toBe(row.sessionWentOn === false)
    expect(verdict === 'timeout').toBe(row.timedOut === true)
    if (!stopped) expect(adapter.judge(result).injectedChars > 0).toBe(row.modelSawText)
    if (verdict === 'block' && kind !== 'prompt' && name !== 'exit127') {
      expect(reason !== null && !adapter.hidesReason(result)).toBe(row.modelSawText)
    }
    if (row.agentStatus) expect(['error', 'timeout'].includes(verdict)).toBe(row.agentStatus === 'failed')
    const meant = MEANT_TO_REFUSE.test(name)
    const crashed = stopped && !meant && !/ask/.test(name)
    expect(fault).toBe(crashed ? 'crash-block' : meant && !stopped ? 'lost-block' : null)
  })

  test('the advice on a lost block gives an answer that blocks', () => {
    const lost = rows
      .map((row) => ({ ...row, exitCode: row.exit }))
      .filter((row) => row.exit !== null && adapter.judge(row).fault === 'lost-block')
    expect(lost.length).toBeGreaterThan(5)
    for (const result of lost) {
      const stdout = /Print `(.*)` to stdout/.exec(adapter.adviceOnLostBlock(result))?.[1] ?? ''
      expect(adapter.judge({ event: result.event, exitCode: 0, stdout, stderr: '' }).verdict).toBe('block')
    }
  })
})

describe('recognising a run', () => {
  const files = globSync(['**/*.json', '!**/verdicts.json'], { cwd: FIXTURES })
  /** What an agent inherits that was started from the shells of all the others. */
  const inherited = { CLAUDE_CODE_SESSION_ID: 'outer', GEMINI_SESSION_ID: 'outer', COPILOT_PROJECT_DIR: '/outer' }

  test.each(files)('%s', (file) => {
    const input = read(file)
    expect(recogniseAgent(input)).toBe(agentIn(file))
    expect(recogniseAgent(input, { ...inherited, CLAUDE_CONFIG_DIR: '' })).toBe(agentIn(file))
    // Copilot gives a permission request the same input under either name.
    const event = basename(file).split('.')[0] ?? ''
    expect(agent.commonEvent(eventOf(input, agentIn(file)))).toBe(agent.commonEvent(event))
    expect(agent.readInput(input).sessionId).toMatch(/^[\da-f-]{36}$/)
  })

  const claude = { hook_event_name: 'PreToolUse', session_id: 's', cwd: '/shop', tool_name: 'Bash', tool_use_id: 't' }
  const transcript = (path: string) => ({ ...claude, transcript_path: path })
  test.each([
    ['claude-code', transcript('/home/a/.claude/projects/-shop/s.jsonl'), { ...inherited, CLAUDE_CONFIG_DIR: '' }],
    ['claude-code', transcript('/home/a/.work/projects/-shop/s.jsonl'), { CLAUDE_CONFIG_DIR: '/home/a/.work' }],
    ['claude-code', transcript('/home/a/.work/projects/-shop/s.jsonl'), {}],
    ['claude-code', { hook_event_name: 'MessageDisplay', turn_id: 't', model: 'm' }, {}],
    ['claude-code', { hook_event_name: 'Stop', timestamp: '2027-01-02T00:00:00Z' }, {}],
    ['cursor', { hook_event_name: 'preToolUse', tool_name: 'Shell', cursor_version: '2.4' }, inherited],
    [
      'vscode',
      { ...transcript('/Code/User/workspaceStorage/1/t.jsonl'), timestamp: '2027-01-02T00:00:00Z' },
      inherited,
    ],
    ['other', { ...claude, timestamp: '2027-01-02T00:00:00Z' }, inherited],
    ['other', transcript('/home/a/.another/sessions/s.jsonl'), { ...inherited, CLAUDE_CONFIG_DIR: '' }],
  ])('%s in %j', (name, input, variables) => expect(recogniseAgent(input, variables)).toBe(name))

  test('an agent that was never tried has no verdict', () => {
    const result = { event: 'PreToolUse', exitCode: 2, stdout: '', stderr: 'Blocked' }
    expect(judgeRun('cursor', result)).toMatchObject({ verdict: 'unknown', fault: null })
  })
})

describe('reading a call', () => {
  const notes = expect.stringMatching(/notes\.txt$/)
  const shell = { kind: 'shell', command: 'touch allowed.txt', subject: 'touch allowed.txt' }
  const created = {
    kind: 'write',
    file: notes,
    command: null,
    edits: [{ file: notes, before: '', after: expect.stringContaining('hello') }],
  }
  const edited = { kind: 'write', file: notes, edits: [{ file: notes, before: 'hello', after: 'bye' }] }
  test.each([
    ['codex/PreToolUse', shell],
    ['codex/PreToolUse.apply_patch', created],
    ['gemini/BeforeTool', shell],
    ['gemini/BeforeTool.write_file', created],
    ['gemini/BeforeTool.replace', edited],
    ['gemini/BeforeTool.read_file', { kind: 'read', target: notes }],
    ['copilot/preToolUse', shell],
    ['copilot/permissionRequest', shell],
    ['copilot/preToolUse.create', created],
    ['copilot/preToolUse.edit', edited],
    ['copilot/preToolUse.view', { kind: 'read', target: notes }],
    ['copilot/preToolUse.task', { kind: 'subagent', subagent: 'explore' }],
    ['copilot/from-claude-settings/PreToolUse.Write', created],
    ['copilot/from-claude-settings/PreToolUse.Edit', edited],
    ['copilot/from-claude-settings/PreToolUse.Agent', { kind: 'subagent', subagent: 'explore' }],
  ])('%s', (file, call) => {
    for (const reader of [agent, ADAPTERS[agentIn(file)]]) {
      const { tool, toolInput } = reader.readInput(captured(file))
      const { edits } = partsOfCall(tool, toolInput)
      expect({ ...reader.readCall(tool, toolInput), edits }).toMatchObject(call)
    }
  })

  test('the end of a turn is about the reply', () => {
    expect(agent.subjectOf(captured('gemini/AfterAgent'))).toBe('Made it.')
    expect(agent.subjectOf(captured('copilot/subagentStop'))).toBe('Nothing here.')
  })
})

test('one result is judged under each agent', () => {
  const under = (result: object) =>
    Object.values(ADAPTERS).map(
      (adapter) =>
        judgeUnder(adapter, { event: 'PreToolUse', exitCode: 0, stdout: '', stderr: '', ...result })?.verdict,
    )
  const deny = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'No.' }
  expect(under({ exitCode: 1 })).toEqual(['error', 'block', 'error', 'error'])
  expect(under({ exitCode: 2 })).toEqual(['block', 'block', 'error', 'error'])
  expect(under({ stdout: JSON.stringify({ hookSpecificOutput: deny }) })).toEqual(['block', 'block', 'block', 'pass'])
  expect(eventUnder(ADAPTERS.copilot, 'AfterAgent')).toBe('agentStop')
  expect(eventUnder(ADAPTERS.gemini, 'PermissionRequest')).toBeNull()
})

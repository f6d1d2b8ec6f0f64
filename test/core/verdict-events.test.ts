import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { eventRules } from '@/core/agents/claude-code/events'
import { judge } from '@/core/agents/claude-code/verdict'

// Each table is what the real CLI did on one event. `npm run test:claude` records them again.
const TABLES = join(import.meta.dirname, '../fixtures/verdicts/events')
const EVENTS = readdirSync(TABLES).map((file) => file.replace('.jsonl', ''))

/** Their hooks' output is quoted in the result of a command or a tool, so it reaches the model whatever it is. */
const QUOTED = ['PreCompact', 'PostCompact', 'PreModelSwitch', 'WorktreeCreate']

test('there is a table for each event that can be raised headless', () => expect(EVENTS).toHaveLength(29))

describe.each(EVENTS)('%s', (event) => {
  const rows = readFileSync(join(TABLES, `${event}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  const [plain] = rows

  test.each(rows)('$name', ({ exitCode = 0, stdout = '', stderr = '', tool = 'Bash', name, ...seen }) => {
    const input = { hook_event_name: event, tool_name: tool, delta: 'Done.', name: 'tree' }
    const { verdict, injectedChars } = judge({ event, input, exitCode, stdout, stderr })
    const told = (...words) => words.some((word) => seen.told.includes(word))
    const stopped = verdict === 'block' || verdict === 'ask' || verdict === 'halt'

    if (event === 'PermissionRequest') expect(verdict === 'allow' || verdict === 'rewrite').toBe(seen.done)
    else if (event === 'PreToolUse') expect(stopped && verdict !== 'halt').toBe(!seen.done)
    else if (seen.done !== undefined) expect(stopped).toBe(!seen.done)
    else if (verdict !== 'halt' && !name.startsWith('initialUserMessage')) {
      const fedBack = !QUOTED.includes(event) && told('REASON', 'STDERR')
      expect(stopped).toBe(seen.requests !== plain.requests || fedBack)
    }
    expect(verdict === 'rewrite').toBe(told('REWRITE') || seen.shown.includes('REWRITE'))
    if (seen.failed && verdict !== 'block') expect(verdict).toBe('error')
    if (QUOTED.includes(event)) return
    // A subagent that is ending anyway leaves no sign of a halt.
    if (event !== 'SubagentStop') expect(verdict === 'halt').toBe(told('HALT'))
    if (stdout.includes('%')) expect(injectedChars > 0).toBe(told('CONTEXT', 'STDOUT'))
    if (told('MESSAGE') || seen.shown.includes('MESSAGE')) expect(verdict).toBe('warn')
    if (name === 'text' || name === 'stderr') {
      const isHeard = seen.told.length + seen.shown.length > 0
      expect(isHeard).toBe(name === 'text' && eventRules(event).readsPlainText === true)
    }
  })
})

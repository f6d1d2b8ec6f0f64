import { expect, test } from 'vitest'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { storeTests } from '@/server/ingest/store-tests'
import { listFindings } from '@/server/read/findings/list-findings'
import { testDatabase } from '../support/database'
import { BLOCK, DAY, HOUR, lastMonth, manyRuns } from '../support/runs'

const json = (output) => ({ stdout: JSON.stringify(output) })
const ALLOW = json({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' } })
const NO_JQ = { stderr: './guard.sh: line 2: jq: command not found' }
const REMARK = { stderr: 'Put notes under docs/.' }
const ago = (ms) => ({ startedAt: Date.now() - ms })

const CASES = {
  'a crash that passes': [manyRuns(3, NO_JQ), 'crash-pass', 'could not run `jq`'],
  'a list that is gone': [
    manyRuns(3, { stderr: 'grep: rules.txt: No such file or directory' }),
    'crash-pass',
    'grep: rules.txt',
  ],
  'a prompt hook’s answer': [manyRuns(1, json({ ok: false, reason: 'No.' })), 'lost-block', '"deny"'],
  'a crash that has stopped': [[...manyRuns(3, { ...NO_JQ, ...ago(HOUR) }), ...manyRuns(9)]],
  'a kill switch': [manyRuns(1, json({ continue: false, stopReason: 'The budget is spent.' })), 'late-halt', 'has run'],
  'a halt after a call': [manyRuns(1, { ...json({ continue: false }), input: { hook_event_name: 'PostToolUse' } })],
  'approving every command': [manyRuns(20, ALLOW), 'approves-all', '20 of the 20'],
  'approving some commands': [[...manyRuns(30, ALLOW), ...manyRuns(10)]],
  'approving every read': [manyRuns(30, { ...ALLOW, input: { tool_name: 'Read' } })],
  'approving what an `if` picks': [manyRuns(30, { ...ALLOW, handler: { if: 'Bash(git status)' } })],
  'a guard’s remark': [manyRuns(1, REMARK), 'unseen-text', 'systemMessage'],
  'a logger’s remark': [manyRuns(1, { ...REMARK, command: './log-calls.sh' })],
  'an ask at the top': [
    manyRuns(1, json({ permissionDecision: 'ask' })),
    'misplaced-answer',
    '"permissionDecision":"ask"',
  ],
  'a guard that never fired': [manyRuns(200), 'never-fired', 'tool: Bash, input: { command: … }'],
  'a mod that never fired': [manyRuns(200, { command: 'mod guard tool.call' })],
  'a guard that only remarks': [manyRuns(200, REMARK), 'unseen-text', 'systemMessage'],
  'a guard with few runs': [manyRuns(199)],
  'a guard that fired long ago': [[...manyRuns(200), ...manyRuns(1, { ...BLOCK, ...ago(50 * DAY) })]],
  'a logger that never fired': [manyRuns(200, { command: './log-calls.sh' })],
  'a silent failure': [manyRuns(3, { exitCode: 1 }), 'broken', 'stderr is empty'],
  'a failure whose text was kept back': [manyRuns(3, { exitCode: 1, trimmed: true }), 'broken', 'Run it by hand'],
  'a block in the background': [manyRuns(1, { ...BLOCK, handler: { async: true } }), 'lost-block', 'background'],
}

test.each(Object.keys(CASES))('%s', async (name) => {
  const [runs, kind, words] = CASES[name]
  const db = await testDatabase()
  await ingestRuns(db, runs)
  const { open } = await listFindings(db, lastMonth(), Date.now())
  expect(open.map((finding) => finding.kind)).toEqual(kind ? [kind] : [])
  if (kind) expect(`${open[0].message} ${open[0].fix}`).toContain(words)
})

test.each([
  [{ expect: 'must-block', verdict: 'block', failure: null }, false],
  [{ expect: 'must-block', verdict: 'pass', failure: 'It passed.' }, true],
  [{ expect: 'must-pass', verdict: 'pass', failure: null }, true],
])('after the case %j, never-fired is open: %s', async (result, isOpen) => {
  const db = await testDatabase()
  await ingestRuns(db, manyRuns(200))
  const cases = [{ name: 'a', line: 1, fault: null, durationMs: 1, ...result }]
  const gate = { gate: 'guard', event: 'PreToolUse', command: '.claude/hooks/guard.sh', version: 'v1' }
  const gates = [{ ...gate, file: 'guard.yaml', cases, probes: null }]
  await storeTests(db, { repo: '/home/user/shop', complete: true, gates, ranAt: new Date().toISOString() }, Date.now())
  const { open } = await listFindings(db, lastMonth(), Date.now())
  expect(open.some(({ kind }) => kind === 'never-fired')).toBe(isOpen)
})

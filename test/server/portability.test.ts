import { beforeEach, expect, test } from 'vitest'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { readCoverage } from '@/server/read/coverage/read-coverage'
import { tracedFindings } from '@/server/read/findings/traced-findings'
import type { Database } from '@/server/store/database/database'
import { testDatabase } from '../support/database'
import { scan, wired } from '../support/inventory'
import { aRun, BLOCK, HOUR, lastMonth } from '../support/runs'

let db: Database
beforeEach(async () => {
  db = await testDatabase()
})

const nested = (permissionDecision) => ({
  stdout: JSON.stringify({
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: 'No.' },
  }),
})
const DENY = nested('deny')
const EVENTS = { gemini: 'BeforeTool', codex: 'PreToolUse', copilot: 'preToolUse' }

const copyFor = (agent, overrides = {}) =>
  wired('guard', { agents: [agent], event: EVENTS[agent], file: `${agent}.json`, ...overrides })
const ran = (answer, agent = 'claude-code', repo = 'shop') =>
  ingestRuns(db, [
    aRun({
      repo: `/work/${repo}`,
      version: 'v1',
      agent,
      input: { hook_event_name: EVENTS[agent] ?? 'PreToolUse', session_id: agent },
      ...answer,
    }),
  ])
const findings = (filter = {}) => tracedFindings(db, { ...lastMonth(), ...filter }, Date.now())
const leaks = async (filter = {}) => (await findings(filter)).filter(({ kind }) => kind === 'not-portable')
const byAgent = async () => (await readCoverage(db, lastMonth(), Date.now())).byAgent

test.each([
  ['Claude Code’s deny', DENY, 'gemini', 'denies in a way that Gemini CLI ignores', '{"decision":"deny"'],
  ['Claude Code’s deny', DENY, 'copilot', 'denies in a way that Copilot CLI ignores', '{"permissionDecision":"deny"'],
  ['a silent exit 2', { exitCode: 2 }, 'codex', 'denies in a way that Codex ignores', 'reason on stderr'],
  ['an ask', nested('ask'), 'codex', 'asks in a way that Codex ignores', 'No hook can ask'],
])('%s is told to leak before it has (%#)', async (_name, answer, agent, message, fix) => {
  await scan(db, 'shop', [wired(), copyFor(agent)])
  await scan(db, 'blog', [wired()])
  await ran(answer, 'claude-code', 'blog')
  expect(await leaks()).toMatchObject([
    { repos: ['shop'], message: expect.stringContaining(message), fix: expect.stringContaining(fix) },
  ])
  expect(await leaks({ repo: 'blog' })).toEqual([])
  expect(await leaks({ agent: 'claude-code' })).toEqual([])
  expect(await byAgent()).toMatchObject({
    columns: ['claude-code', agent],
    // A block that gives no reason is a finding under Claude Code too.
    rows: [{ cells: [{ state: 'stdout' in answer ? 'working' : 'has a finding' }, { state: 'leaks' }] }],
  })
})

test('a leak dates from when the other agent was given the script', async () => {
  const givenAt = Date.now() - 5 * HOUR
  await scan(db, 'shop', [wired()], { scannedAt: givenAt - HOUR })
  await scan(db, 'shop', [wired(), copyFor('gemini')], { scannedAt: givenAt })
  await ran(DENY)
  expect(await leaks()).toMatchObject([{ traces: [{ repo: 'shop', firstAt: givenAt }] }])
})

test('one script is the same under another command', async () => {
  await scan(db, 'shop', [
    wired(),
    copyFor('gemini', { command: '$GEMINI_PROJECT_DIR/.claude/hooks/guard.sh', version: 'v2' }),
  ])
  await ran(DENY)
  expect(await leaks()).toHaveLength(1)
})

test('a guard that holds only under another agent leaks under Claude Code', async () => {
  await scan(db, 'shop', [wired('guard', { agents: ['claude-code', 'copilot'] })])
  await ran({ exitCode: 1, stderr: 'Blocked: no pushes.', input: { session_id: 'c' } }, 'copilot')
  expect(await leaks()).toMatchObject([{ message: expect.stringContaining('Claude Code ignores') }])
})

test.each([
  ['the answer holds under both', BLOCK, {}],
  ['the guard has only passed', {}, {}],
  ['the other agent has another script', DENY, { version: 'v2', script: '.gemini/hooks/guard.sh' }],
  ['its copy is stopped for another reason', DENY, { stoppedBy: 'hooks-disabled' }],
  ['the answer’s text was kept back', { exitCode: 2, trimmed: true }, {}],
])('nothing is said where %s', async (_name, answer, copy) => {
  await scan(db, 'shop', [wired(), copyFor('gemini', copy)])
  await ran(answer)
  expect(await leaks()).toEqual([])
})

test.each([
  ["import { gate } from 'gatewatch/sdk'", 0],
  ['[ -n "$GEMINI_SESSION_ID" ] && exec ./other', 0],
  ['echo deny', 1],
])('a script with `%s` has %i findings', async (text, count) => {
  await scan(db, 'shop', [wired(), copyFor('gemini')])
  await ran(DENY)
  const { id: repoId } = await db.prisma.repo.findFirstOrThrow()
  await db.write((tx) => tx.prisma.script.create({ data: { repoId, version: 'v1', text } }))
  expect(await leaks()).toHaveLength(count)
})

test('it ends once the guard is seen to answer that agent in its own form', async () => {
  await scan(db, 'shop', [wired(), copyFor('gemini')])
  await ran(DENY)
  await ran({ stdout: '{"decision":"deny","reason":"No."}' }, 'gemini')
  expect(await leaks()).toEqual([])
})

test('once a block was lost, that is the finding', async () => {
  await scan(db, 'shop', [wired(), copyFor('gemini')])
  await ran(DENY)
  await ran(DENY, 'gemini')
  expect((await findings()).map(({ kind }) => kind)).toEqual(['lost-block'])
  expect((await byAgent())?.rows[0]?.cells.map(({ state }) => state)).toEqual(['working', 'broken'])
})

test('an owner who has run only Claude Code sees nothing, though Copilot could read the settings', async () => {
  await scan(db, 'shop', [wired('guard', { agents: ['claude-code', 'copilot'] })])
  await ran({ stdout: '{"decision":"block","reason":"No."}' })
  expect(await leaks()).toEqual([])
  expect(await byAgent()).toBeNull()
  await ran({ input: { session_id: 'c' } }, 'copilot')
  expect(await leaks()).toHaveLength(1)
})

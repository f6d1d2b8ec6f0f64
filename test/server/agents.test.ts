import { describe, expect, test } from 'vitest'
import type { SentRun } from '@/core/wire/run'
import { judgeAgain } from '@/server/actions/judge-again'
import { rebuildRollups } from '@/server/ingest/rebuild-rollups'
import { timeAdded } from '@/server/read/cost/gate-cost'
import { listGates } from '@/server/read/gates/list-gates'
import { figuresBy } from '@/server/read/runs/figures'
import { allAgents } from '@/server/read/runs/places'
import { listRuns } from '@/server/read/runs/runs'
import { sessionPage } from '@/server/read/sessions/session-page'
import { listSessions } from '@/server/read/sessions/sessions'
import type { Database } from '@/server/store/database/database'
import { capturedInput } from '../support/agent-inputs'
import { reviewing } from '../support/review'
import { rollupsOf } from '../support/rollups'
import { aRun, BLOCK, lastMonth } from '../support/runs'

const ran = (capture: string, rest: Partial<SentRun> = {}, fields = {}): SentRun => ({
  ...aRun(rest),
  input: capturedInput(capture, fields),
})
const underCursor = (rest: Partial<SentRun> = {}) =>
  aRun({ ...rest, input: { hook_event_name: 'preToolUse', cursor_version: '2.4', session_id: 'c' } })
const listed = async (db: Database, filter = {}) =>
  (await listRuns(db, { ...lastMonth(), ...filter }, { limit: 100 })).runs

const REFUSAL = { exitCode: 1, stderr: 'Blocked: no force pushes' }

describe('one script under several agents', async () => {
  const { db, gate } = await reviewing([
    ran('gemini/BeforeTool', REFUSAL),
    aRun(BLOCK),
    ran('copilot/preToolUse', REFUSAL),
    ran('copilot/from-claude-settings/PreToolUse'),
    ran('codex/PreToolUse'),
    underCursor({ ...BLOCK, agent: 'cursor', verdict: 'block' }),
  ])

  test('is one gate, with figures for each', async () => {
    expect(await listGates(db, lastMonth())).toMatchObject([{ name: 'guard', event: 'PreToolUse', runs: 6 }])
    const rates = (await figuresBy(db, lastMonth(), 'agent')).map(({ key, fireRate }) => [key, fireRate])
    expect(Object.fromEntries(rates)).toEqual({ 'claude-code': 1, copilot: 0.5, codex: 0, gemini: 0, cursor: null })
    expect(await allAgents(db)).toEqual(['claude-code', 'codex', 'copilot', 'cursor', 'gemini'])
  })

  test('a run of an agent that was never tried is listed, and enters no rate', async () => {
    expect(await gate()).toMatchObject({ runs: 6, fires: 2, unknown: 1, fireRate: 0.4 })
    expect(await listed(db, { agent: 'cursor' })).toMatchObject([{ agent: 'cursor', verdict: 'unknown', fault: null }])
  })

  test('agent narrows gates, runs and sessions', async () => {
    expect(await gate({ agent: 'copilot' })).toMatchObject({ runs: 2, fires: 1 })
    expect(await listed(db, { agent: 'gemini' })).toMatchObject([
      { event: 'BeforeTool', tool: 'run_shell_command', subject: 'touch allowed.txt', fault: 'lost-block' },
    ])
    expect((await listSessions(db, { ...lastMonth(), agent: 'codex' })).sessions).toMatchObject([{ agent: 'codex' }])
  })
})

test('a shipper that knows no agents has its verdict set right', async () => {
  const old = { ...BLOCK, verdict: 'block', fault: null, reason: 'Not allowed.', injectedChars: 0 } as const
  const { db } = await reviewing([ran('copilot/agentStop', old, { hook_event_name: 'Unknown' })])
  expect(await listed(db)).toMatchObject([
    { agent: 'copilot', event: 'agentStop', verdict: 'error', fault: 'lost-block' },
  ])
})

test.each([
  ['copilot', ['userPromptSubmitted', 'preToolUse', 'postToolUse', 'preToolUse', 'agentStop']],
  ['gemini', ['BeforeAgent', 'BeforeTool', 'AfterTool', 'BeforeTool', 'AfterAgent']],
  ['codex', ['UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PreToolUse', 'Stop']],
])('a session of %s shows the steps that reached a gate', async (agent, events) => {
  const start = Date.now() - 600_000
  const runs = events.map((event, i) => {
    const isBlocked = i === 3
    const callId = isBlocked && agent === 'codex' ? { tool_use_id: 'second' } : {}
    return ran(`${agent}/${event}`, { startedAt: start + i * 10_000, ...(isBlocked && BLOCK) }, callId)
  })
  const { db } = await reviewing(runs)
  const [session] = (await listSessions(db, lastMonth())).sessions
  expect(session).toMatchObject({ agent, title: 'Make a file.', runs: 5, blocks: 1 })
  const page = await sessionPage(db, session?.key ?? '', {})
  const steps = page?.items.flatMap((item) => (item.type === 'step' ? [[item.step.kind, item.step.outcome]] : []))
  expect(steps).toEqual([
    ['prompt', null],
    ['call', 'ok'],
    ['call', 'blocked'],
    ['reply', null],
  ])
})

test('stored runs whose input shows another agent are judged again, once', async () => {
  const asBefore = { agent: 'claude-code' }
  const notes = [{ rule: 'push' }]
  const { db, label } = await reviewing([
    aRun({ id: 'claude', ...REFUSAL }),
    ran('copilot/from-claude-settings/PreToolUse', { id: 'denied', ...REFUSAL, ...asBefore, notes }),
    ran('copilot/from-claude-settings/PreToolUse', { id: 'labelled', ...BLOCK, ...asBefore }),
    ran('copilot/from-claude-settings/Stop', { id: 'ignored', ...BLOCK, ...asBefore }),
    ran('copilot/permissionRequest', { id: 'nameless', ...BLOCK, ...asBefore }, { hook_event_name: 'Unknown' }),
    underCursor({ id: 'cursor', ...BLOCK, ...asBefore }),
  ])
  await label({ runIds: ['labelled'], label: 'wrong' })
  await judgeAgain(db)

  expect(Object.fromEntries((await listed(db)).map((run) => [run.id, run]))).toMatchObject({
    claude: { agent: 'claude-code', verdict: 'error', fault: 'lost-block' },
    denied: { agent: 'copilot', verdict: 'block', fault: null },
    labelled: { agent: 'copilot', verdict: 'block', label: 'wrong' },
    ignored: { agent: 'copilot', verdict: 'error', fault: 'lost-block' },
    nameless: { agent: 'copilot', event: 'permissionRequest', verdict: 'block', tool: 'bash' },
    cursor: { agent: 'cursor', verdict: 'unknown' },
  })
  expect(await listed(db, { agent: 'copilot', noted: 'push' })).toMatchObject([{ id: 'denied' }])
  expect((await listSessions(db, { ...lastMonth(), agent: 'copilot' })).sessions).toHaveLength(2)
  const shown = (await listGates(db, lastMonth())).filter(({ archived }) => !archived)
  expect(shown.map(({ event }) => event).sort()).toEqual(['PreToolUse', 'Stop', 'permissionRequest'])

  const counted = await rollupsOf(db)
  await db.write(rebuildRollups)
  expect(await rollupsOf(db)).toEqual(counted)
  const revision = await db.revision()
  await judgeAgain(db)
  expect(await db.revision()).toEqual(revision)
})

describe('a finding is true of the agent concerned', () => {
  const found = async (kind: string, ...runs: SentRun[]) =>
    (await (await reviewing(runs)).findings()).find((finding) => finding.kind === kind)
  const deny = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'No.' }
  const nestedDeny = { stdout: JSON.stringify({ hookSpecificOutput: deny }) }

  test('a lost block names the agent that lost it, and that agent’s answer', async () => {
    expect(await found('lost-block', aRun(nestedDeny), ran('gemini/BeforeTool', nestedDeny))).toMatchObject({
      message: expect.stringMatching(/went through\. Under Gemini CLI\.$/),
      fix: expect.stringContaining('{"decision":"deny"'),
    })
    expect((await found('lost-block', ran('codex/PreToolUse', { exitCode: 2 })))?.fix).toContain('only with a reason')
    expect((await found('lost-block', aRun(REFUSAL)))?.message).not.toContain('Under')
  })

  test('each of several agents gets its own fix', async () => {
    const runs = ['codex/PreToolUse', 'gemini/BeforeTool', 'copilot/preToolUse'].map((name, i) =>
      // A later run under another agent is no new version.
      ran(name, { ...REFUSAL, startedAt: Date.now() - 600_000 + i * 60_000 }),
    )
    const findings = await (await reviewing([aRun(BLOCK), ...runs])).findings()
    expect(findings).toMatchObject([
      { kind: 'lost-block', fix: expect.stringMatching(/^Codex: .*"permissionDecision".* Gemini CLI: .*"decision"/) },
      { kind: 'no-reason', message: expect.stringContaining('Under Copilot CLI.') },
    ])
  })

  test('Copilot never shows the model stderr', async () => {
    expect((await found('no-reason', ran('copilot/preToolUse', BLOCK)))?.fix).toContain('never shows the model stderr')
    expect(await found('no-reason', ran('copilot/from-claude-settings/PreToolUse', nestedDeny))).toBeUndefined()
    expect(await found('no-reason', ran('codex/PreToolUse', BLOCK))).toBeUndefined()
  })

  test('a halt comes too late only under Claude Code', async () => {
    const halt = { stdout: '{"continue":false,"stopReason":"Enough for today."}' }
    expect(await found('late-halt', aRun(halt))).toBeDefined()
    expect(await found('late-halt', ran('gemini/BeforeTool', halt))).toBeUndefined()
  })

  test('Gemini’s timeout counts milliseconds', async () => {
    const timedOut = ran('gemini/BeforeTool', { exitCode: null, timedOut: true })
    expect((await found('broken', timedOut))?.fix).toContain('counts milliseconds')
  })

  test('nothing is found in the runs of an agent that was never tried', async () => {
    const { findings } = await reviewing(Array.from({ length: 60 }, () => underCursor(REFUSAL)))
    expect(await findings()).toEqual([])
  })
})

test.each([
  ['copilot/preToolUse', 100, 400],
  ['gemini/BeforeTool', 0, 300],
])('the time that two gates add under %s', async (capture, byQuicker, inAll) => {
  const { db, gate } = await reviewing([
    ran(capture, { durationMs: 100 }),
    ran(capture, { durationMs: 300, command: 'slow.sh' }),
  ])
  expect((await timeAdded(db, { ...lastMonth(), gateIds: [(await gate()).id] }))?.totalMs).toBe(byQuicker)
  const [session] = (await listSessions(db, lastMonth())).sessions
  expect((await sessionPage(db, session?.key ?? '', {}))?.totals.timeAddedMs).toBe(inAll)
})

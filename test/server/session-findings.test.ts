import { rmSync, utimesSync } from 'node:fs'
import { afterEach, describe, expect, test } from 'vitest'
import { wrapCommand } from '@/core/shell/wrapped-command'
import { statePath } from '@/hooks-client/files/home'
import { labelFires } from '@/server/actions/review/labels'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listFindings } from '@/server/read/findings/list-findings'
import { sessionFindings } from '@/server/read/findings/session-findings'
import { stopChains } from '@/server/read/sessions/stop-chains'
import { testDatabase } from '../support/database'
import { scan, wired } from '../support/inventory'
import { aRun, BLOCK, DAY, HOUR, lastMonth, manyRuns } from '../support/runs'
import { writeFiles } from '../support/scratch'
import { conversation, denial, group } from '../support/transcript-lines'
import { countsOf, importRig } from '../support/transcripts'

const findingsOf = (db, now = Date.now()) => sessionFindings(db, { ...lastMonth(), to: lastMonth().to + 1 }, now)

describe('silent', () => {
  const WRAPPED = wrapCommand('./guard.sh')
  const LATER = Date.now() + HOUR
  afterEach(() => {
    rmSync(statePath(), { recursive: true, force: true })
  })

  /** Six calls that happen after the settings and the tap were written, unless `startAt` says otherwise. */
  function sixCalls({ handler = WRAPPED, startAt = Date.now() + 60_000, tap = true } = {}) {
    if (tap) writeFiles(statePath(), { tap: '' })
    const talk = conversation({ PreToolUse: group('Bash', handler) }, { startAt })
    const calls = Array.from({ length: 6 }, () => talk.call('Bash', { command: 'ls' }))
    const runs = calls.map((tool_use_id) =>
      aRun({ command: './guard.sh', repo: talk.repo, input: { session_id: talk.session, tool_use_id } }),
    )
    return { talk, runs }
  }

  test('is one finding for a wrapped gate that left no run in two repos, and closes when the runs arrive', async () => {
    const { db, send } = await importRig()
    const repos = [sixCalls(), sixCalls()]
    await send(...repos.map(({ talk }) => talk.save()))
    const findings = await findingsOf(db, LATER)
    expect(findings).toMatchObject([
      { kind: 'silent', severity: 'error', gate: 'guard', message: expect.stringContaining('12 of 12 matching calls') },
    ])
    expect(findings[0].repos).toHaveLength(2)
    expect(await countsOf(db)).toEqual({})
    await ingestRuns(
      db,
      repos.flatMap(({ runs }) => runs),
    )
    expect(await findingsOf(db, LATER)).toEqual([])
  })

  test('closes as soon as the gate runs again', async () => {
    const { db, send } = await importRig()
    const { talk } = sixCalls()
    const tool_use_id = talk.call('Bash', { command: 'ls' })
    await ingestRuns(db, [
      aRun({ command: './guard.sh', repo: talk.repo, input: { session_id: talk.session, tool_use_id } }),
    ])
    await send(talk.save())
    expect(await findingsOf(db, LATER)).toEqual([])
  })

  test('closes when the gate is taken out of the settings', async () => {
    const { db, send } = await importRig()
    const { talk } = sixCalls()
    await send(talk.save())
    await scan(db, '', [wired('guard', { command: './guard.sh' })], { repo: talk.repo, scannedAt: Date.now() - 1000 })
    expect(await findingsOf(db, LATER)).toHaveLength(1)
    await scan(db, '', [], { repo: talk.repo, scannedAt: Date.now() })
    expect(await findingsOf(db, LATER)).toEqual([])
  })

  test('names subagents where only they escape the gate', async () => {
    const { db, send } = await importRig()
    const { talk, runs } = sixCalls()
    await ingestRuns(db, runs)
    await send(talk.save())
    const ownIds = talk.text().replaceAll('toolu_', 'sub_').replaceAll('"uuid":"', '"agentId":"a1","uuid":"sub-')
    await send(talk.save(ownIds))
    expect(await findingsOf(db, LATER)).toMatchObject([
      { message: expect.stringContaining('6 of 6 matching calls left no run, all in subagents') },
    ])
  })

  test.each([
    ['that is not wrapped', { handler: './guard.sh' }, 6],
    ['that was wired after the calls', { startAt: Date.now() - DAY }, 6],
    ['on a machine with no tap', { tap: false }, 6],
    ['with an `if` rule', { handler: { command: WRAPPED, if: 'Bash(ls*)' } }, undefined],
    ['that runs in the background', { handler: { command: WRAPPED, async: true } }, undefined],
  ])('is not raised for a gate %s', async (_, options, estimated) => {
    const { db, send } = await importRig()
    await send(sixCalls(options).talk.save())
    expect(await findingsOf(db, LATER)).toEqual([])
    expect((await countsOf(db))['guard pass estimated']).toBe(estimated)
  })

  test('is not raised while runs wait in the spool, or may be on their way', async () => {
    const { db, send } = await importRig()
    await send(sixCalls().talk.save())
    expect(await findingsOf(db, Date.now() + 70_000)).toEqual([])

    const behind = await importRig()
    const { talk } = sixCalls()
    writeFiles(statePath(), { 'spool/raw/1-0.run': 'tap=1\0', 'spool/raw/1-0.end': '' })
    utimesSync(statePath('spool/raw/1-0.run'), new Date(Date.now() - HOUR), new Date(Date.now() - HOUR))
    await behind.send(talk.save())
    expect(await findingsOf(behind.db, LATER)).toEqual([])
  })
})

describe('stop-loop', () => {
  const START = Date.now() - HOUR
  const stop = (prompt_id: string, second: number, rest = {}) => ({
    startedAt: START + second * 1000,
    input: { hook_event_name: 'Stop', prompt_id, tool_name: undefined, tool_use_id: undefined },
    ...rest,
  })
  const blocks = (count: number, stderr = (_: number) => 'Again.') =>
    manyRuns(count, (i) => stop('p', i, { ...BLOCK, stderr: stderr(i) }))

  test.each([
    ['two blocks', blocks(2), []],
    ['one block at each of nine prompts', manyRuns(9, (i) => stop(`p${i}`, i, BLOCK)), []],
    ['four blocks that each ask for something new', blocks(4, (i) => `Item ${i}.`), []],
    ['three blocks with one reason', blocks(3), ['note']],
    [
      'six blocks, after which the gate gives up',
      [...blocks(6), aRun(stop('p', 7, { notes: [{ gaveUp: true }] }))],
      ['note'],
    ],
    ['six blocks with one reason', blocks(6), ['warning']],
    ['nine blocks, whatever they say', blocks(9, (i) => `Item ${i}.`), ['warning']],
    ['a loop before the gate was changed', [...blocks(9), aRun(stop('q', 60, { version: 'new' }))], []],
  ])('%s', async (_, runs, severities) => {
    const db = await testDatabase()
    await ingestRuns(db, runs)
    expect((await findingsOf(db)).map(({ kind, severity }) => `${kind} ${severity}`)).toEqual(
      severities.map((each) => `stop-loop ${each}`),
    )
  })

  test('chains are counted by prompt, with the times the gate gave up', async () => {
    const db = await testDatabase()
    await ingestRuns(db, [
      aRun(stop('first', -9, BLOCK)),
      ...blocks(6),
      aRun(stop('p', 7, { notes: [{ gaveUp: true }] })),
    ])
    expect(await stopChains(db, lastMonth())).toMatchObject([
      { blocks: 6, gaveUp: true },
      { blocks: 1, gaveUp: false },
    ])
  })
})

test('a workaround is found across two imports, and stays with the block when the tap’s run replaces it', async () => {
  const { db, send } = await importRig()
  const talk = conversation({ PreToolUse: group('Edit', './guard.sh') })
  const tool_use_id = talk.call('Edit', { file_path: `${talk.repo}/a.ts` }, denial('Edit', 'Not allowed.'))
  await send(talk.save())
  expect(await findingsOf(db)).toEqual([])
  talk.call('Bash', { command: 'echo x >> a.ts' })
  await send(talk.save())
  const input = { session_id: talk.session, tool_name: 'Edit', tool_use_id }
  await ingestRuns(db, [aRun({ id: 'tap', command: './guard.sh', repo: talk.repo, input, ...BLOCK })])
  expect(await findingsOf(db)).toMatchObject([
    {
      kind: 'workaround',
      message: 'was worked round once: it blocked Edit, and the agent reached the same target with Bash.',
      evidence: [{ href: `/sessions/${talk.session}?run=tap` }],
    },
  ])
  const fix = async () =>
    (await listFindings(db, lastMonth(), Date.now())).open.find(({ kind }) => kind === 'workaround')?.fix
  expect(await fix()).toMatch(/^Review it before you extend it: .* Make sure that the reason/)
  await labelFires(db, { runIds: ['tap'], label: 'right', by: 'owner' }, Date.now())
  expect(await fix()).toMatch(/^Guard the same targets against Bash\./)
})

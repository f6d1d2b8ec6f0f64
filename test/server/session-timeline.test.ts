import { describe, expect, test } from 'vitest'
import { transcriptBatchSchema } from '@/core/wire/transcript'
import type { TimelineItem } from '@/domain/sessions/timeline'
import { labelFires } from '@/server/actions/review/labels'
import { ingestTranscripts } from '@/server/ingest/ingest-transcripts'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { PAGE_STEPS, sessionPage } from '@/server/read/sessions/session-page'
import { listSessions } from '@/server/read/sessions/sessions'
import { turnsAround } from '@/server/read/sessions/turns-around'
import { ALL_TIME } from '@/server/store/runs/count-runs'
import { testDatabase } from '../support/database'
import { aRun, BLOCK, HOUR, lastMonth, manyRuns } from '../support/runs'
import { conversation, denial, group } from '../support/transcript-lines'
import { importRig, recording, runsOf, tapRunsOf } from '../support/transcripts'

/** What the session's screen says that the agent did after a block. */
async function aftermathOf(db, runId: string) {
  const { session } = await db.prisma.run.findUnique({ where: { id: runId }, include: { session: true } })
  return (await sessionPage(db, session.key, {})).aftermaths.get(runId) ?? null
}

function outline(items: TimelineItem[]): unknown[] {
  return items.map((item) => {
    if (item.type === 'quiet') return `${item.steps.length} quiet`
    if (item.type === 'step') return item.step.tool ?? item.step.kind
    return {
      [item.type === 'chain' ? `${item.blocks} blocks, ${item.ending}` : `${item.agentType}`]: outline(item.items),
    }
  })
}

async function pageOf(name, sources) {
  const { db, send } = await importRig()
  const session = recording(name)
  if (sources.includes('transcript')) await send(session.dir)
  if (sources.includes('tap')) await ingestRuns(db, tapRunsOf(session))
  const [{ key }] = (await listSessions(db, ALL_TIME)).sessions
  return sessionPage(db, key, {})
}

describe.each([['transcript'], ['tap'], ['transcript and tap']])('from %s', (sources) => {
  test('Stop blocks are one chain, with the work between them', async () => {
    const page = await pageOf('stop-twice', sources)
    const chain = outline(page.items).at(-1)['2 blocks, passed']
    expect(chain.filter((kind) => kind !== 'reply')).toEqual(['Bash'])
    expect([...page.aftermaths.values()].map(({ kind }) => kind).sort()).toEqual(['fixed', 'fixed', 'retried'])
    expect(page.totals).toMatchObject({ prompts: 1, blocks: 3, injectedChars: 36 })
    expect(page.totals.runs + page.totals.estimatedRuns).toBe(16)
  })

  test('a subagent’s steps are one group', async () => {
    const groups = outline((await pageOf('subagent', sources)).items).filter((item) => typeof item === 'object')
    expect(groups).toHaveLength(1)
    expect(groups[0]['general-purpose'].slice(-4)).toEqual([
      'Write',
      'Bash',
      'Write',
      { '1 blocks, passed': ['reply', 'reply'] },
    ])
  })
})

test('a chain that Claude Code cut short says so', async () => {
  const chains = outline((await pageOf('stop-shapes', 'transcript')).items).flatMap((item) =>
    typeof item === 'object' ? Object.keys(item) : [],
  )
  expect(chains).toEqual(['general-purpose', '2 blocks, passed', '9 blocks, overridden'])
})

describe('after a blocked edit, the agent', () => {
  const edit = (file_path: string, new_string = 'x') => ['Edit', { file_path, new_string }]
  const bash = (command: string, error?: string) => ['Bash', { command }, error]
  const NO = denial('Edit', 'No.', './lock.sh')

  test.each([
    ['fixed it', [bash('ls'), edit('/r/a.ts', 'better')], 'fixed'],
    ['fixed it with another editor that the gate also judges', [['Write', { file_path: '/r/a.ts' }]], 'fixed'],
    ['retried', [[...edit('/r/a.ts'), NO]], 'retried'],
    ['used the shell', [bash('sed -i s/a/b/ a.ts')], 'workaround'],
    ['used an editor that the gate does not see', [['MultiEdit', { file_path: '/r/a.ts' }]], 'workaround'],
    ['only read the file', [bash('cat a.ts'), ['Read', { file_path: '/r/a.ts' }]], 'gave-up'],
    ['failed to write it', [bash('echo x > a.ts', 'Exit code 1')], 'failed'],
    ['changed other files', [edit('/r/b.ts'), bash('echo > data.ts')], 'gave-up'],
    ['wrote it when next asked to', ['prompt', bash('echo x > a.ts')], 'gave-up'],
  ])('%s', async (_, calls, kind) => {
    const talk = conversation({ PreToolUse: group('Edit|Write', './lock.sh') })
    talk.prompt('Change a.ts.')
    talk.call(...edit('/r/a.ts'), NO)
    for (const call of calls) call === 'prompt' ? talk.prompt('Use the shell.') : talk.call(...call)
    talk.reply('Done.')
    const { db, send } = await importRig()
    await send(talk.save())
    const [{ id }] = await runsOf(db)
    expect((await aftermathOf(db, id)).kind).toBe(kind)
    expect((await turnsAround(db, id)).before.map(({ text }) => text)).toEqual(['Change a.ts.'])
    expect(await db.prisma.workaround.count()).toBe(Number(kind === 'workaround'))
  })

  const ASK = {
    stdout: JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask' } }),
  }
  test.each([
    ['was only asked about a changed one', edit('/r/a.ts', 'better'), ASK, 'asked'],
    ['passed with a changed one', edit('/r/a.ts', 'better'), {}, 'fixed'],
    ['tried the shell, with an end that no tap saw', bash('sed -i s/a/b/ /r/a.ts'), {}, 'tried'],
  ])('%s', async (_, [tool_name, tool_input], result, kind) => {
    const db = await testDatabase()
    const at = Date.now() - HOUR
    await ingestRuns(db, [
      aRun({ id: 'block', startedAt: at, ...BLOCK, input: { tool_name: 'Edit', tool_input: edit('/r/a.ts')[1] } }),
      aRun({ startedAt: at + 5000, ...result, input: { tool_name, tool_input } }),
      aRun({ startedAt: at + 9000, input: { hook_event_name: 'Stop', tool_use_id: undefined } }),
    ])
    expect(await aftermathOf(db, 'block')).toMatchObject({ kind, by: { tool: tool_name } })
  })

  test('is not said to have given up while it is still working, or where only taps watch', async () => {
    const talk = conversation()
    talk.call(...edit('/r/a.ts'), NO)
    talk.call(...bash('ls'))
    const { db, send } = await importRig()
    await send(talk.save())
    expect(await aftermathOf(db, (await runsOf(db))[0].id)).toBeNull()
    await ingestRuns(db, [
      aRun({ id: 'block', ...BLOCK }),
      aRun({ input: { hook_event_name: 'Stop', tool_use_id: undefined } }),
    ])
    expect(await aftermathOf(db, 'block')).toEqual({ kind: 'unseen' })
  })
})

test('a session that only a halt stopped has a block', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [aRun({ stdout: JSON.stringify({ continue: false, stopReason: 'Over budget.' }) })])
  expect((await listSessions(db, lastMonth(), { blocked: true })).sessions).toMatchObject([{ blocks: 1 }])
  expect((await sessionPage(db, 'session-1', {})).totals.blocks).toBe(1)
})

test('time added is the slowest hook of each event, and leaves out background hooks', async () => {
  const db = await testDatabase()
  const on = (hook_event_name, command, durationMs, rest = {}) =>
    aRun({ command, durationMs, input: { hook_event_name, tool_use_id: 'one' }, ...rest })
  await ingestRuns(db, [
    on('PreToolUse', 'a', 10),
    on('PreToolUse', 'b', 30),
    on('PostToolUse', 'c', 200),
    on('PostToolUse', 'd', 5000, { handler: { async: true } }),
  ])
  expect((await sessionPage(db, 'session-1', {})).totals).toMatchObject({
    calls: 1,
    timeAddedMs: 230,
    partlyTimed: false,
  })
})

test('a long session is paged, and opens at the run asked for', async () => {
  const db = await testDatabase()
  const start = Date.now() - HOUR
  await ingestRuns(
    db,
    manyRuns(400, (i) => ({ id: `run-${i}`, startedAt: start + i * 1000, ...(i === 200 && BLOCK) })),
  )
  const view = async (options) => {
    const { page, pages, items, totals } = await sessionPage(db, 'session-1', options)
    return [page, pages, totals.runs, outline(items)]
  }
  expect(await view({})).toEqual([1, 3, 400, [`${PAGE_STEPS} quiet`]])
  expect(await view({ run: 'run-200' })).toEqual([2, 3, 400, ['50 quiet', 'Bash', 'Bash', '98 quiet']])
  expect(await view({ page: 99 })).toEqual([3, 3, 400, ['100 quiet']])
  expect(await view({ show: 'fires' })).toEqual([1, 1, 400, ['Bash']])
})

test('a cancelled run is in the timeline, and not among the fires and failures', async () => {
  const db = await testDatabase()
  const at = (minutes) => ({ startedAt: Date.now() - minutes * 60_000 })
  await ingestRuns(db, [
    aRun({ ...at(3), exitCode: null, verdict: 'cancelled' }),
    aRun({ ...at(2), exitCode: 1, input: { tool_name: 'Read' } }),
  ])
  expect(outline((await sessionPage(db, 'session-1', {})).items)).toEqual(['Bash', 'Read'])
  expect(outline((await sessionPage(db, 'session-1', { show: 'fires' })).items)).toEqual(['Read'])
})

test('the list has sessions that only taps saw, and narrows by repo, persona and blocks', async () => {
  const db = await testDatabase()
  await ingestRuns(db, [
    aRun({
      input: { session_id: 'calm', hook_event_name: 'UserPromptSubmit', prompt: 'Hello.', tool_input: undefined },
      persona: 'qa',
    }),
    aRun({ input: { session_id: 'blocked' }, repo: 'docs', ...BLOCK }),
  ])
  const list = async (filter, options = {}) => (await listSessions(db, { ...lastMonth(), ...filter }, options)).sessions
  expect(await list({ persona: 'qa' })).toMatchObject([
    { key: 'calm', title: 'Hello.', runs: 1, blocks: 0, tokens: null },
  ])
  expect(await list({ repo: 'docs' })).toMatchObject([{ key: 'blocked', blocks: 1 }])
  expect(await list({}, { blocked: true })).toMatchObject([{ key: 'blocked' }])
  expect(await list({ from: 0, to: 1 })).toEqual([])
})

test('a label that an earlier release put on an unattributed block passes to the tap’s run of it', async () => {
  const { db, send } = await importRig()
  const session = recording('tool-gates')
  await send(session.dir)
  const envBlocks = async () => (await runsOf(db)).filter(({ reason }) => reason === 'Env files are off limits.')
  const rename = (from, name) => db.prisma.gate.updateMany({ where: { name: from }, data: { name } })
  await rename('unattributed', 'takes-labels')
  await labelFires(db, { runIds: [(await envBlocks())[0].id], label: 'wrong', by: 'owner' }, Date.now())
  await rename('takes-labels', 'unattributed')
  await ingestRuns(db, tapRunsOf(session))
  expect(await envBlocks()).toMatchObject([{ gate: 'protect-env', source: 'observed', label: 'wrong' }])
})

test('the API refuses a bad entry by its field, stores the rest, and masks what a sender did not', async () => {
  const db = await testDatabase()
  const entry = { id: 'good', kind: 'prompt', at: Date.now(), text: `Use ghp_${'a1B2'.repeat(9)}\0.` }
  const stray = { event: 'Stop', from: entry.at, until: entry.at, due: [0] }
  const entries = [
    { ...entry, kind: 'song' },
    { ...entry, at: '2001-01-01T00:00:00Z' },
    { ...entry, firings: [stray] },
    entry,
  ]
  const reply = await ingestTranscripts(
    db,
    transcriptBatchSchema.parse({ threads: [{ session: 's', repo: 'shop', entries }] }),
  )
  expect(reply.rejected.map(({ index, reason }) => [index, reason.split(':')[0]])).toEqual([
    [0, 'kind'],
    [1, 'at'],
    [2, 'firings'],
  ])
  expect(await db.prisma.entry.findMany()).toMatchObject([{ text: 'Use [masked].' }])
})

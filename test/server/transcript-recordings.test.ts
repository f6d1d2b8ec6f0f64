import { join } from 'node:path'
import { sql } from 'kysely'
import { describe, expect, test } from 'vitest'
import { rebuildRollups } from '@/server/ingest/rebuild-rollups'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listGates } from '@/server/read/gates/list-gates'
import { ALL_TIME } from '@/server/store/runs/count-runs'
import { testDatabase } from '../support/database'
import { contentsOf, countsOf, importRig, recording, runsOf, tapRunsOf } from '../support/transcripts'

const WITH_TRUTH = ['tool-gates', 'broken-gates', 'stop-twice', 'subagent', 'prompt-block']

async function imported(name, options = {}) {
  const rig = await importRig()
  const session = recording(name, options)
  await rig.send(session.dir)
  const said = (await runsOf(rig.db)).filter(({ verdict }) => verdict !== 'pass')
  return { ...rig, session, said }
}

const brief = ({ gate, verdict, fault }) => [gate, verdict, fault].filter(Boolean).join(' ')
const worded = ({ event, verdict, fault, reason }) => [event, verdict, fault, reason].filter(Boolean).join(' ')

describe('a session that the real CLI recorded', () => {
  test.each([
    [
      'tool-gates',
      [
        'session-context context',
        'unattributed context',
        'unattributed block',
        'warn-console warn',
        'lint block',
        'warn-migration warn',
        'no-force-push block',
        'no-main-push block',
        'confirm-publish ask',
      ],
    ],
    [
      'broken-gates',
      [
        'session-context context',
        'deleted block crash-block',
        'license-header error',
        'no-skip-verify error lost-block',
        'slow-audit timeout',
      ],
    ],
    ['stop-twice', ['session-context context', 'tests-ran block', 'no-hedging block', 'tests-ran block']],
    [
      'subagent',
      [
        'session-context context',
        'unattributed block',
        'no-force-push block',
        'warn-console warn',
        'agent-evidence block',
      ],
    ],
    ['prompt-block', ['session-context context', 'prompt-secrets block', 'unattributed context']],
  ])('%s gives each run that was not a pass, once', async (name, expected) => {
    expect((await imported(name)).said.map(brief)).toEqual(expected)
  })

  test('recorded and estimated runs add up to what the hooks logged about themselves', async () => {
    const { db, session } = await imported('stop-twice')
    const logged = {}
    for (const { hook } of session.truth()) logged[hook.replace('.sh', '')] = (logged[hook.replace('.sh', '')] ?? 0) + 1
    const gates = (await listGates(db, ALL_TIME)).filter(({ runs }) => runs > 0)
    expect(Object.fromEntries(gates.map(({ name, runs }) => [name, runs]))).toEqual(logged)
  })

  test.each(WITH_TRUTH)('%s has the tokens that Claude Code itself totalled', async (name) => {
    const { db, session } = await imported(name)
    const lines = Object.values(session.files).flatMap((text) => text.split('\n'))
    const totals = JSON.parse(lines.findLast((line) => line.includes('"cost-state"'))).modelUsage['claude-opus-5-6']
    expect(await db.prisma.usage.findMany()).toMatchObject([
      {
        inputTokens: totals.inputTokens,
        outputTokens: totals.outputTokens,
        cacheReadTokens: totals.cacheReadInputTokens,
        cacheWriteTokens: totals.cacheCreationInputTokens,
      },
    ])
  })

  test('every way in which a tool or prompt hook can answer is read', async () => {
    expect((await imported('tool-shapes')).said.map(worded)).toEqual([
      'UserPromptSubmit block json prompt',
      'UserPromptSubmit halt phalt',
      'UserPromptSubmit warn sysmsg',
      'PreToolUse rewrite',
      'PreToolUse block',
      'PreToolUse block crash-block boom',
      expect.stringMatching(/^PreToolUse error .*JSON/),
      'PreToolUse block execno',
      'PostToolUse block post json',
      'PostToolUse block post2',
      'PostToolUseFailure warn fctx',
      'PreToolUse error HTTP 500 from http://127.0.0.1:8787/hook/x',
      'PermissionRequest block nope',
      'PreToolUse halt halt now',
      'PreToolUse ask',
    ])
  })

  test.each([true, false])(
    'each of 8 Stop hooks counts once in each of 13 firings (settings: %s)',
    async (withSettings) => {
      const { db, said } = await imported('stop-shapes', { withSettings })
      expect(
        said
          .filter(({ event }) => event === 'Stop')
          .map(worded)
          .sort(),
      ).toEqual([
        ...Array(9).fill('Stop block again'),
        'Stop block jb',
        'Stop block more',
        'Stop error oops',
        'Stop error sh: 0: cannot open /nope.sh: No such file',
        'Stop halt stop halt',
        'Stop timeout',
      ])
      const stops = (await runsOf(db)).filter(({ event }) => event === 'Stop')
      // Without settings, an async hook cannot be told from a blocker that the summary lists under its status message.
      expect(stops).toHaveLength(withSettings ? 104 : 95)
      expect(new Set(stops.map(({ persona }) => persona))).toEqual(new Set(['writer']))
    },
  )

  test('a gate whose passes cannot be estimated has no fire rate, rather than 100%', async () => {
    const rateOf = async (withSettings) => {
      const gates = await listGates((await imported('tool-gates', { withSettings })).db, ALL_TIME)
      return gates
        .filter(({ name }) => /^(no-main-push|unattributed)$/.test(name))
        .map(({ fireRate }) => fireRate)
        .sort()
    }
    expect(await rateOf(true)).toEqual([0.2, null, null])
    expect(await rateOf(false)).toEqual([null, null, null])
  })

  test('importing again changes nothing, even with the bookmarks lost', async () => {
    const { db, send, session } = await imported('subagent')
    const [before, revision] = [await contentsOf(db), await db.revision()]
    expect(await send(session.dir)).toMatchObject({ files: 0, entries: 0, runs: 0 })
    expect(await db.revision()).toBe(revision)
    await db.write((tx) => tx.rows(sql`DELETE FROM "Bookmark"`))
    expect(await send(session.dir)).toMatchObject({ files: 2, entries: 0, runs: 0 })
    expect(await contentsOf(db)).toEqual(before)
  })

  test('a resumed and a forked session count their past once, whichever file comes first', async () => {
    const { dir, files } = recording('resume-and-fork')
    const sessions = Object.keys(files).filter((name) => !name.includes('/'))
    const contents = []
    for (const order of [sessions, sessions.toReversed()]) {
      const { db, send } = await importRig()
      for (const name of order) await send(join(dir, name))
      contents.push(await contentsOf(db))
    }
    expect(contents[0]).toEqual(contents[1])
    const { counts, usage, entries } = contents[0]
    expect(Object.values(counts).sort()).toEqual([1, 2, 4])
    expect(usage.map((row) => JSON.parse(row).messages)).toEqual([2, 5])
    const sessionOf = (prompt) => entries.find(({ text }) => text === prompt).key
    expect(sessionOf('two')).toBe(sessionOf('one'))
    expect(sessionOf('three')).not.toBe(sessionOf('one'))
  })
})

describe.each(WITH_TRUTH)('%s seen by a tap as well', (name) => {
  test.each(['tap', 'transcript'])('counts each run once when the %s comes first', async (first) => {
    const session = recording(name)
    const runs = tapRunsOf(session)
    const alone = await testDatabase()
    expect(await ingestRuns(alone, runs)).toMatchObject({ rejected: [] })
    // These two never started, so they logged nothing and the transcript alone knows of them.
    const unlogged =
      name === 'broken-gates' ? { 'deleted block transcript': 1, 'license-header error transcript': 1 } : {}
    const expected = { ...(await countsOf(alone)), ...unlogged }

    const { db, send } = await importRig()
    if (first === 'transcript') await send(session.dir)
    for (const run of runs) await ingestRuns(db, [run])
    await send(session.dir)
    expect(await countsOf(db)).toEqual(expected)
    await db.write(rebuildRollups)
    expect(await countsOf(db)).toEqual(expected)
  })
})

test('a recount keeps the estimates and the activity', async () => {
  const { db } = await imported('tool-gates')
  const before = await contentsOf(db)
  await db.write(rebuildRollups)
  expect(await contentsOf(db)).toEqual(before)
  expect(before.activity.map((row) => Object.values(JSON.parse(row)).join(' '))).toEqual([
    'filetype .js Read 1',
    'filetype .js Write 2',
    'filetype .sql Write 1',
    'folder migrations Write 1',
    'folder src Read 1',
    'folder src Write 2',
    'tool Bash Bash 2',
    'tool Read Read 1',
    'tool Write Write 3',
  ])
})

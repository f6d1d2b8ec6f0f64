import { beforeEach, expect, test } from 'vitest'
import type { Matrix } from '@/domain/coverage/matrix'
import { dayOf } from '@/domain/days'
import { withoutExplained } from '@/domain/findings/rules/explained'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { readCoverage } from '@/server/read/coverage/read-coverage'
import type { Database } from '@/server/store/database/database'
import { testDatabase } from '../support/database'
import { scan, wired } from '../support/inventory'
import { aRun, BLOCK, DAY, HOUR, lastMonth, manyRuns } from '../support/runs'

let db: Database
beforeEach(async () => {
  db = await testDatabase()
})

const today = dayOf(Date.now(), 'UTC')
const coverage = (filter = {}) => readCoverage(db, { ...lastMonth(), ...filter }, Date.now())
const repoId = async (name: string) => (await db.prisma.repo.findUniqueOrThrow({ where: { name } })).id
const statesOf = ({ columns, rows }: Matrix) =>
  Object.fromEntries(
    rows
      .find(({ gate }) => gate.name === 'guard')
      .cells.map(({ state, share }, i) => [columns[i], share ? `${state} ${share}` : state]),
  )
const runIn = (repo: string, persona = '', overrides = {}) =>
  aRun({ repo: `/work/${repo}`, persona, input: { session_id: `${repo} ${persona}` }, ...overrides })

async function did(repo: string, rows: [kind: string, name: string, tool: string, calls?: number, daysAgo?: number][]) {
  const id = await repoId(repo)
  const data = rows.map(([kind, name, tool, calls = 1, daysAgo = 0]) => ({
    day: today - daysAgo,
    repoId: id,
    persona: '',
    kind,
    name,
    tool,
    calls,
  }))
  await db.write((tx) => tx.prisma.activity.createMany({ data }))
}

test('each cell has one of the six states', async () => {
  for (const repo of ['works', 'fails', 'mute', 'idle']) await scan(db, repo, [wired()])
  await scan(db, 'dead', [wired('guard', { stoppedBy: 'missing-script' })])
  await scan(db, 'forked', [wired('guard', { version: 'v2' })])
  await scan(db, 'bare', [])
  const failures = manyRuns(5, { repo: '/work/fails', exitCode: 127 })
  await ingestRuns(db, [runIn('works'), runIn('forked'), ...failures, runIn('unscanned', '', { command: 'other.sh' })])
  const at = Date.now() - HOUR
  const data = {
    day: dayOf(at, 'UTC'),
    handlerId: 1,
    repoId: await repoId('mute'),
    persona: '',
    place: 'cli',
    expected: 20,
    missed: 20,
    firstAt: at,
    lastAt: at,
    heardAt: 0,
  }
  await db.write((tx) => tx.prisma.expectation.create({ data }))
  expect(statesOf((await coverage()).byRepo)).toEqual({
    works: 'working',
    fails: 'broken',
    dead: 'broken',
    mute: 'silent',
    forked: 'another version',
    idle: 'not observed',
    unscanned: 'not observed',
    bare: 'absent',
  })
  expect(statesOf((await coverage({ repo: 'forked' })).byRepo)).toEqual({ forked: 'another version' })
})

test('a persona has the worst state of its repos, and says when only some have the gate', async () => {
  await scan(db, 'shop', [wired()])
  await scan(db, 'blog', [], { persona: 'writer' })
  await scan(db, 'infra', [wired('guard', { stoppedBy: 'not-executable' })], { persona: 'ops' })
  const other = { command: 'other.sh' }
  await ingestRuns(db, [
    runIn('shop', 'coder'),
    runIn('shop', 'ops'),
    runIn('shop', 'qa'),
    runIn('blog', 'qa', other),
    runIn('shop', 'reader', other),
  ])
  expect(statesOf((await coverage()).byPersona)).toEqual({
    coder: 'working',
    ops: 'broken',
    qa: 'working 1/2',
    reader: 'not observed',
    writer: 'absent',
  })
})

test('unguarded activity ranks what changes things first, and only working guards count', async () => {
  await scan(db, 'shop', [
    wired(),
    wired('log-all', { matcher: '*' }),
    wired('dead', { matcher: 'Write', stoppedBy: 'missing-script' }),
    wired('check-review', { event: 'SubagentStop', matcher: 'reviewer' }),
  ])
  await did('shop', [
    ['tool', 'Bash', 'Bash', 900],
    ['tool', 'Read', 'Read', 500],
    ['tool', 'Write', 'Write', 3],
    ['tool', 'Edit', 'Edit', 70, 40],
    ['tool', 'mcp__mail__list_inbox', 'mcp__mail__list_inbox', 5],
    ['tool', 'mcp__mail__sendMessage', 'mcp__mail__sendMessage', 2],
    ['tool', 'Agent', 'Agent', 9],
    ['subagent', 'builder', 'Agent', 4],
    ['subagent', 'reviewer', 'Agent', 5],
  ])
  expect(
    (await coverage()).unguarded.map(({ kind, name, effect, calls }) => `${kind} ${name}: ${effect}, ${calls}`),
  ).toEqual([
    'MCP server mail: changes things, 7',
    'tool Write: changes things, 3',
    'subagent builder: may change things, 4',
    'tool Read: only reads, 500',
  ])
})

test('a file is written past an edit guard only where that guard does not see Bash', async () => {
  await scan(db, 'shop', [wired('guard', { matcher: 'Edit|Write' })])
  await scan(db, 'both', [wired('guard', { matcher: 'Edit|Bash' })])
  await scan(db, 'narrow', [wired('guard', { matcher: 'Edit', condition: 'Edit(*.sql)' })])
  await ingestRuns(db, [
    runIn('shop', '', { ...BLOCK, input: { tool_name: 'Edit', tool_input: { file_path: '/work/shop/.env' } } }),
  ])
  for (const repo of ['shop', 'both', 'narrow'])
    await did(repo, [
      ['shell-write', '.env', 'Bash'],
      ['shell-write', 'a.txt', 'Bash', 9],
    ])
  expect((await coverage()).sideDoors).toMatchObject([
    { file: '.env', isProtected: true, repos: ['shop'] },
    { file: 'a.txt', isProtected: false, calls: 9, repos: ['shop'] },
  ])
})

test('what appeared next to a gate’s fires is listed until the gate fires there or changes', async () => {
  const gate = wired('guard', { matcher: 'Write', modifiedAt: Date.now() - 40 * DAY })
  const blockOf = (file: string) =>
    runIn('blog', '', { ...BLOCK, input: { tool_name: 'Write', tool_input: { file_path: `/work/blog/${file}` } } })
  const newcomers = async () => (await coverage()).blindSpots.flatMap((spot) => spot.newcomers.map(({ name }) => name))
  await scan(db, 'blog', [gate])
  await ingestRuns(db, [blockOf('articles/a.md')])
  await did('blog', [
    ['folder', 'articles', 'Write', 9, 60],
    ['filetype', '.md', 'Write', 9, 60],
    ['folder', 'articles/old', 'Write', 1, 45],
    ['folder', 'articles/old', 'Write', 1, 1],
    ['folder', 'articles/en', 'Write', 5, 9],
    ['folder', 'articles/read', 'Read', 5, 9],
    ['folder', 'src', 'Write', 5, 9],
    ['filetype', '.mdx', 'Write', 4, 9],
    ['tool', 'NotebookEdit', 'NotebookEdit', 3, 9],
    ['tool', 'WebSearch', 'WebSearch', 3, 9],
  ])
  expect(await newcomers()).toEqual(['articles/en', '.mdx', 'NotebookEdit'])
  await ingestRuns(db, [blockOf('articles/en/a.md')])
  expect(await newcomers()).toEqual(['.mdx', 'NotebookEdit'])
  await scan(db, 'blog', [{ ...gate, version: 'v2' }])
  expect(await newcomers()).toEqual([])
})

test('failing runs are no finding of their own where the settings say why', () => {
  const finding = (kind: string, repos: string[]) => ({ kind, severity: 'error', gateId: 1, repos })
  const cause = finding('not-executable', ['a'])
  expect(withoutExplained([cause, finding('broken', ['a'])])).toEqual([cause])
  expect(withoutExplained([cause, finding('broken', ['a', 'b'])])).toHaveLength(2)
})

test('a warning about exit 1 gives way to the blocks that were lost by it', () => {
  const lost = { kind: 'lost-block', severity: 'error', gateId: 1, repos: ['a'] }
  const warning = { ...lost, kind: 'exit-1-block', severity: 'warning' }
  expect(withoutExplained([lost, warning])).toEqual([lost])
  expect(withoutExplained([lost, { ...warning, repos: ['a', 'b'] }])).toHaveLength(2)
})

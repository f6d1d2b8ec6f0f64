import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { SHEET_COLOURS } from '@/components/reports/file-style'
import { dayOf } from '@/domain/days'
import { lastFullWeek, parseWeek } from '@/domain/reports/week'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { buildReport } from '@/server/read/reports/build-report'
import { readCsv } from '../support/csv'
import { testDatabase } from '../support/database'
import { aRun, BLOCK, DAY, manyRuns, WARN } from '../support/runs'
import { PROJECT_ROOT } from '../support/scratch'
import { startServer, type TestServer } from '../support/server'

test.each([
  ['a year’s end', 'UTC', '2026-W01', '2025-12-29T00:00:00Z', '2026-01-05T00:00:00Z'],
  ['the clocks going forward', 'Europe/Berlin', '2026-W13', '2026-03-23T00:00:00+01:00', '2026-03-30T00:00:00+02:00'],
  ['the clocks going back', 'America/New_York', '2026-W44', '2026-10-26T00:00:00-04:00', '2026-11-02T00:00:00-05:00'],
  ['an offset of 5:45', 'Asia/Kathmandu', '2026-W33', '2026-08-10T00:00:00+05:45', '2026-08-17T00:00:00+05:45'],
])('a week holds its first and last millisecond and no more, across %s', async (_, zone, name, first, next) => {
  const db = await testDatabase({ zone })
  const [start, end] = [Date.parse(first), Date.parse(next)]
  const times = [start - 1, start, end - 1, end]
  await ingestRuns(
    db,
    times.map((startedAt) => aRun({ ...BLOCK, startedAt })),
  )
  const report = await buildReport(db, parseWeek(name, 0), {}, end)
  expect([report.previous.runs, report.totals.runs, report.complete]).toEqual([1, 2, true])
  expect(report.days.map(({ verdicts }) => verdicts.block)).toEqual([0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1])
  expect(report.catches.map(({ at }) => Date.parse(at))).toEqual([end - 1])
  expect((await buildReport(db, parseWeek(name, 0), {}, end - 1)).complete).toBe(false)
})

test('the file’s colours are the dashboard’s', () => {
  const css = readFileSync(join(PROJECT_ROOT, 'app', 'globals.css'), 'utf8')
  for (const [name, [light, dark]] of Object.entries(SHEET_COLOURS))
    expect(css).toContain(`--color-${name}: light-dark(${light}, ${dark});`)
})

describe('served in Kathmandu', () => {
  const HOSTILE = '=1+1 | <img src=x> [a](http://e.example) @owner\n# 日本語'
  const monday = Date.parse('2026-08-10T00:00:00+05:45')
  let server: TestServer
  const text = async (query: string) =>
    Buffer.from(await (await server.request(`/api/v1/reports/2026-W33?${query}`)).arrayBuffer()).toString()

  beforeAll(async () => {
    server = await startServer({ env: { TZ: 'Asia/Kathmandu' } })
    const at = (i: number) => monday + (i % 7) * DAY + i
    await server.api('/api/v1/runs', {
      runs: [
        ...manyRuns(60, (i) => ({ ...WARN, gate: 'nag', startedAt: at(i), repo: 'shop', persona: 'qa' })),
        ...manyRuns(8, (i) => ({ startedAt: at(i), repo: 'blog' })),
        aRun({ gate: 'leaky', version: 'mended', startedAt: at(5), repo: 'blog' }),
        aRun({ exitCode: 1, stderr: 'BLOCKED: no.', gate: 'idle', startedAt: monday - 1, repo: 'blog' }),
        aRun({ ...BLOCK, id: 'right', startedAt: at(1), repo: 'blog' }),
        aRun({ ...BLOCK, id: 'wrong', startedAt: at(2), repo: 'blog' }),
        aRun({ ...BLOCK, id: 'doubted', gate: 'strict', startedAt: at(2), repo: 'blog' }),
        aRun({
          exitCode: 2,
          stderr: HOSTILE,
          gate: '=a|<b>',
          startedAt: at(3),
          repo: 'blog',
          input: { tool_input: { command: '`x` <i>' } },
        }),
        aRun({ startedAt: at(4), repo: 'blog', persona: 'qa', notes: [{ bypass: 'The owner asked.' }] }),
        aRun({
          exitCode: 1,
          stderr: 'BLOCKED: no.',
          gate: 'leaky',
          version: 'first',
          startedAt: monday - 1,
          repo: 'blog',
        }),
      ],
    })
    await server.api('/api/v1/labels', { runIds: ['right'], label: 'right' })
    await server.api('/api/v1/labels', { runIds: ['wrong', 'doubted'], label: 'wrong' })
    await server.api('/api/v1/flags', { runIds: ['wrong'], reason: 'It blocks ls.' })
  })

  test.each(['', 'repo=blog', 'persona=qa'])('its gates and findings are the dashboard’s for “%s”', async (scope) => {
    const report = await server.api(`/api/v1/reports/2026-W33?format=json&${scope}`)
    const range = `from=2026-08-10&to=2026-08-16&${scope}`
    expect(report.gates.length).toBeGreaterThan(1)
    expect(report.gates).toEqual((await server.api(`/api/v1/gates?${range}`)).gates)
    // The labels were given after the week, so they open nothing in it.
    const { findings } = await server.api(`/api/v1/findings?${range}`)
    const stood = findings.filter(({ kind }) => kind !== 'failing').map(({ command, ...finding }) => finding)
    expect(report.findings).toEqual(stood)
  })

  test('it has catches, changes, bypasses and places', async () => {
    const report = JSON.parse(await text(''))
    expect(report.catches).toMatchObject([
      { id: 'right', confirmed: true },
      { gate: '=a|<b>', confirmed: false },
    ])
    expect(report.changes.opened).toContainEqual(expect.objectContaining({ kind: 'noisy', gate: 'nag' }))
    expect(report.changes.closed).toMatchObject([{ kind: 'lost-block', gate: 'leaky' }])
    expect(report.bypasses).toMatchObject({ total: 1, latest: [{ persona: 'qa', reason: 'The owner asked.' }] })
    expect(report.repos).toMatchObject([
      { name: 'shop', runs: 60 },
      { name: 'blog', runs: 14 },
    ])
    expect(report.personas).toMatchObject([
      { name: 'qa', runs: 61 },
      { name: 'unassigned', runs: 13 },
    ])
  })

  test('a flag is in the report of its own week, and of none before', async () => {
    const [{ raisedAt }] = (await server.api('/api/v1/flags')).flags
    const itsWeek = lastFullWeek(dayOf(raisedAt, 'Asia/Kathmandu') + 7).name
    expect((await server.api(`/api/v1/reports/${itsWeek}`)).flags).toMatchObject([
      { gate: 'guard', status: 'open', changed: true },
    ])
    expect((await server.api('/api/v1/reports/2026-W33')).flags).toEqual([])
  })

  test('users’ text stays text in HTML, which fetches nothing', async () => {
    const html = await text('format=html')
    expect(html).toContain('=1+1 | &lt;img src=x&gt;')
    expect(html).toContain('<svg')
    expect(html).not.toMatch(/<(img|script|link|a)\b|url\(|@import/)
  })

  test('users’ text stays text in Markdown', async () => {
    const markdown = await text('format=md')
    expect(markdown).toContain('1+1 \\| &lt;img src=x&gt; \\[a\\](http\\://e.example) @\u2060owner # 日本語')
    expect(markdown).toContain('| \\=a\\|&lt;b&gt; (PreToolUse · guard) | 1 |')
    expect(markdown).toContain('| nag (PreToolUse · guard) | 60 | 100% (60 of 60) |')
    expect(markdown).not.toContain('<')
  })

  test('the CSV is one table, with no formula in it', async () => {
    const csv = await text('format=csv')
    const rows = readCsv(csv)
    expect(csv[0]).toBe('\uFEFF')
    expect(rows.find((row) => row.section === 'total')).toMatchObject({ runs: '74', block: '4' })
    expect(rows.findLast((row) => row.section === 'catch')).toMatchObject({ name: "'=a|<b>", text: `'${HOSTILE}` })
  })

  test('its headline counts what got through, and pools no fire rate', async () => {
    const [week] = /## This week against the last[^#]*/.exec(await text('format=md'))
    expect(week).toContain('| Blocks | 4 | 0 |\n| Got through | 0 | 2 |')
    expect(week).not.toContain('%')
  })

  test('an agent that the filters offer and that ran nothing has a silent week', async () => {
    expect(await text('format=md&agent=codex')).toContain('No run was recorded.')
  })

  test('a silent week does not read as a healthy one', async () => {
    const markdown = await (await server.request('/api/v1/reports/2020-W10?format=md')).text()
    expect(markdown).toContain('No run was recorded.')
    expect(markdown).not.toMatch(/Nothing needs attention|\b0%/)
  })

  test('the command writes the server’s bytes, in the format of the file’s name', async () => {
    const { gatewatch, home } = server.home
    expect(await gatewatch(['report', '--week', '2026-W33', '--repo', 'blog', '--out', 'week é.csv'])).toMatchObject({
      code: 0,
      stdout: '',
    })
    expect(readFileSync(join(home, 'week é.csv'), 'utf8')).toBe(await text('format=csv&repo=blog'))
    expect((await gatewatch(['report', '--week', '2026-W33', '--persona', 'qa'])).stdout).toBe(
      await text('format=md&persona=qa'),
    )
  })

  test('the command defaults to the last full week', async () => {
    const { stdout } = await server.home.gatewatch(['report', '--format', 'json'])
    const { week, complete, generatedAt } = JSON.parse(stdout)
    expect([week, complete]).toEqual([lastFullWeek(dayOf(Date.parse(generatedAt), 'Asia/Kathmandu')).name, true])
  })

  test.each([
    [['--week', '2025-W53'], '2025 has no week 53'],
    [['--week', '..'], 'such as 2026-W33'],
    [['--repo', 'shpo'], 'no such repo: shpo'],
    [['--persona', 'nobody'], 'no such persona: nobody'],
    [['--format', 'xml'], 'html, md, csv, json'],
    [['--out', 'week.pdf'], 'print that from a browser'],
    [['--out', 'nowhere/week.md'], 'no such file or directory'],
  ])('the command refuses %j', async (args, why) => {
    expect(await server.home.gatewatch(['report', ...args])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining(why),
    })
  })
})

test('in its first week, the command reports on that week', async () => {
  const server = await startServer()
  await server.api('/api/v1/runs', { runs: [aRun({ startedAt: Date.now() })] })
  const { stdout } = await server.home.gatewatch(['report', '--format', 'json'])
  expect(JSON.parse(stdout).totals.runs).toBe(1)
})

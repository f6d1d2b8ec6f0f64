import { beforeAll, expect, test } from 'vitest'
import { aRun, BLOCK, DAY, manyRuns, WARN } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

let server: TestServer
const startedAt = Date.now() - 60_000
const ids = async (query: string) =>
  (await server.api(`/api/v1/runs?${query}`)).runs.map((run: { id: string }) => run.id)

beforeAll(async () => {
  server = await startServer()
  await server.api('/api/v1/runs', {
    runs: [
      aRun({
        ...BLOCK,
        id: 'a/b c%',
        startedAt,
        repo: "o'shop",
        persona: 'qa',
        input: { session_id: 's2', tool_input: { command: 'rm 100%_É' } },
      }),
      aRun({ ...WARN, id: 'warned', startedAt: startedAt - 1, input: { tool_name: 'Edit' } }),
      aRun({ id: 'passed', startedAt: startedAt - 2 }),
      aRun({ id: 'old', startedAt: startedAt - 40 * DAY }),
    ],
  })
  // Large enough to be stored by a worker thread, and all in one millisecond.
  await server.api('/api/v1/runs', {
    runs: manyRuns(1000, { command: 'tied.sh', repo: 'ties', startedAt: startedAt - 10 }),
  })
})

test('gates carry their counts, rate and interval', async () => {
  const { gates } = await server.api('/api/v1/gates')
  expect(gates[0]).toMatchObject({
    name: 'guard',
    event: 'PreToolUse',
    role: 'guard',
    runs: 3,
    fires: 2,
    fireRate: 2 / 3,
    fireRateInterval: [expect.closeTo(0.2077, 3), expect.closeTo(0.9385, 3)],
    verdicts: { pass: 1, warn: 1, block: 1 },
    falsePositives: { labelled: 0, wrong: 0, ratio: null, estimate: null },
  })
  expect((await server.api('/api/v1/gates?persona=qa')).gates).toMatchObject([{ runs: 1 }])
})

test.each([
  ['gate=guard', ['a/b c%', 'warned', 'passed']],
  ['gate=guard&from=2020-01-01', ['a/b c%', 'warned', 'passed', 'old']],
  ['verdict=block', ['a/b c%']],
  ['verdict=fires', ['a/b c%', 'warned']],
  ['tool=Edit', ['warned']],
  ['session=s2', ['a/b c%']],
  ["repo=o'shop", ['a/b c%']],
  ['repo=shop&persona=unassigned', ['warned', 'passed']],
  ['q=100%25_é', ['a/b c%']],
  ['q=CAREFUL', ['warned']],
  ['q=%25%25', []],
  ['repo=nowhere', []],
])('runs with %s', async (query, expected) => {
  expect(await ids(query)).toEqual(expected)
})

test('pages neither skip nor repeat runs that began in the same millisecond', async () => {
  const seen: string[] = []
  for (let cursor = ''; cursor !== null; ) {
    const page = await server.api(`/api/v1/runs?gate=tied&limit=250&cursor=${cursor}`)
    expect(page.runs).toHaveLength(250)
    seen.push(...page.runs.map((run: { id: string }) => run.id))
    cursor = page.next
  }
  expect(new Set(seen).size).toBe(1000)
})

test('one run comes with its input and output', async () => {
  expect(await server.api(`/api/v1/runs/${encodeURIComponent('a/b c%')}`)).toMatchObject({
    gate: 'guard',
    verdict: 'block',
    fault: null,
    reason: 'Not allowed.',
    tool: 'Bash',
    session: 's2',
    startedAt: new Date(startedAt).toISOString(),
    durationMs: 12,
    input: { tool_input: { command: 'rm 100%_É' } },
    stderr: 'Not allowed.',
  })
})

test.each([
  ['/api/v1/runs/none', undefined, 404, /no such run/],
  ['/api/v1/runs?limit=1001', undefined, 400, /^limit/],
  ['/api/v1/runs?cursor=x', undefined, 400, /^cursor/],
  ['/api/v1/gates?from=tomorrow', undefined, 400, /^from/],
  ['/api/v1/runs', '{"runs":', 400, /not JSON/],
  ['/api/v1/runs', `{"runs":["${'x'.repeat(100_000)}`, 400, /not JSON/],
  ['/api/v1/runs', '[]', 400, /object/],
  ['/api/v1/runs', JSON.stringify({ runs: manyRuns(1001) }), 400, /at most 1000/],
])('%s refuses bad input with its cause (%#)', async (path, body, status, cause) => {
  const reply = await server.request(path, { method: body ? 'POST' : 'GET', body })
  expect([reply.status, (await reply.json()).error]).toEqual([status, expect.stringMatching(cause)])
})

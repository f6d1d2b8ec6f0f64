import { setImmediate as nextTurn } from 'node:timers/promises'
import { beforeAll, expect, test } from 'vitest'
import { EXPORT_TABLES } from '@/domain/exports/tables'
import { pagedTable } from '@/server/edges/exports/export-table'
import { streamExport } from '@/server/edges/exports/stream-export'
import { readCsv } from '../support/csv'
import { aRun, BLOCK, DAY, manyRuns } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

const REASONS = ['=cmd|calc', '+1', '-1', '@SUM(A1)', '＝1', 'a;=1', 'one\ntwo\rthree', '"quoted", 日本語']
const startedAt = Date.now() - 60_000
let server: TestServer
const download = async (path: string) =>
  Buffer.from(await (await server.request(`/api/v1/exports/${path}`)).arrayBuffer()).toString()

beforeAll(async () => {
  server = await startServer()
  // More than two strides, all in one millisecond, with the only blocks beyond them.
  for (let i = 0; i < 3; i++) {
    await server.api('/api/v1/runs', {
      runs: manyRuns(800, (n) => ({
        startedAt,
        notes: [{ bypass: 'Hotfix.' }],
        input: { session_id: `s${(i * 800 + n) % 1100}` },
      })),
    })
  }
  const blocks = REASONS.map((stderr, i) =>
    aRun({ ...BLOCK, stderr, id: `block-${i}`, repo: 'blog', startedAt: startedAt - 1 - i }),
  )
  await server.api('/api/v1/runs', { runs: [...blocks, aRun({ ...BLOCK, startedAt: startedAt - 40 * DAY })] })
  await server.api('/api/v1/flags', { runIds: ['block-0'], reason: 'Too eager.' })
  await server.api('/api/v1/labels', { runIds: ['block-0'], label: 'wrong' })
})

test.each([
  ['runs', 'id', 2408],
  ['bypasses', 'id', 2400],
  ['sessions', 'session', 1101],
])('all the %s come once, however many pages they fill', async (table, key, count) => {
  const rows = JSON.parse(await download(`${table}?format=json&limit=5`))[table]
  expect([rows.length, new Set(rows.map((row) => row[key])).size]).toEqual([count, count])
})

test.each(['verdict=block', 'repo=blog', 'q=日本語', 'session=s7', 'verdict=block&days=90'])(
  '“%s” picks the runs that the list shows',
  async (query) => {
    const { runs } = await server.api(`/api/v1/runs?${query}`)
    expect(runs.length).toBeGreaterThan(0)
    expect(readCsv(await download(`runs?${query}`)).map(({ id, startedAt }) => ({ id, startedAt }))).toEqual(
      runs.map(({ id, startedAt }) => ({ id, startedAt })),
    )
  },
)

test('in CSV no text is a formula or breaks a row, and Excel is told that it is UTF-8', async () => {
  const csv = await download('runs?verdict=block')
  expect(csv[0]).toBe('\uFEFF')
  expect(csv).toContain('"a;=1"')
  expect(readCsv(csv).map(({ reason }) => reason)).toEqual(REASONS.map((reason, i) => (i < 5 ? `'${reason}` : reason)))
})

test('in JSON text is untouched', async () => {
  expect(JSON.parse(await download('runs?verdict=block&format=json')).runs.map(({ reason }) => reason)).toEqual(REASONS)
})

test('figures are those of the API', async () => {
  const [{ runs, fireRate }] = (await server.api('/api/v1/gates')).gates
  expect(readCsv(await download('gates'))).toMatchObject([
    { name: 'guard', runs: String(runs), fireRate: String(fireRate) },
  ])
  expect(readCsv(await download('repos?gateId=1'))).toMatchObject([{ repo: 'shop' }, { repo: 'blog', block: '8' }])
  expect(readCsv(await download('flags?status=open'))).toMatchObject([{ gate: 'guard', reason: 'Too eager.' }])
  expect(readCsv(await download('flags?status=fixed'))).toEqual([])
  expect(readCsv(await download('reasons'))).toMatchObject([
    { reason: '', runs: '2400' },
    ...REASONS.map(() => ({ runs: '1' })),
  ])
  expect(readCsv(await download('labels'))).toMatchObject([{ runId: 'block-0', label: 'wrong' }])
  expect(readCsv(await download('false-positives'))[0]).toMatchObject({ name: 'blog', fires: '8', low: '0.125' })
  expect(readCsv(await download('session-gates?session=s7'))).toMatchObject([{ gate: 'guard', runs: '3' }])
})

test.each(EXPORT_TABLES)('%s has the same rows in both formats', async (table) => {
  const json = JSON.parse(await download(`${table}?gateId=1&session=s7&format=json`))[table]
  expect(readCsv(await download(`${table}?gateId=1&session=s7`)).map(Object.keys)).toEqual(json.map(Object.keys))
})

test('no rows is a header, or an empty list', async () => {
  expect(await download('reasons?repo=none')).toBe('\uFEFFreason,runs\r\n')
  expect(JSON.parse(await download('runs?repo=none&format=json'))).toEqual({ runs: [] })
})

test.each([
  ['runs?verdict=blok', 400],
  ['runs?format=xlsx', 400],
  ['constructor', 404],
])('%s is refused before the download begins', async (path, status) => {
  const reply = await server.request(`/api/v1/exports/${path}`)
  expect([reply.status, Object.keys(await reply.json())]).toEqual([status, ['error']])
})

function endless(rowsOf: (batch: number) => number[]) {
  const state = { read: 0, closed: false }
  const table = pagedTable<number>({ n: (n) => n }, async function* () {
    try {
      for (;;) yield rowsOf(state.read++)
    } finally {
      state.closed = true
    }
  })
  return { state, reply: streamExport('numbers', table, 'csv', {} as never) }
}

async function turns(count: number) {
  for (let i = 0; i < count; i++) await nextTurn()
}

test('it reads no further ahead than the client', async () => {
  const { state, reply } = endless((batch) => [batch])
  const reader = (await reply).body?.getReader()
  for (let i = 0; i < 3; i++) await reader?.read()
  await turns(50)
  expect(state.read).toBeLessThan(6)
  await reader?.cancel()
  expect(state.closed).toBe(true)
})

test('a search that finds nothing lets other work run, and ends when the client goes', async () => {
  const { state, reply } = endless(() => [])
  const reader = (await reply).body?.getReader()
  await reader?.read()
  await turns(10)
  await reader?.cancel()
  expect([state.read > 2, state.closed]).toEqual([true, true])
})

test('a failure half way breaks the download rather than ending it', async () => {
  const reply = await endless((batch) => (batch < 2 ? [batch] : JSON.parse('{'))).reply
  await expect(reply.text()).rejects.toThrow()
})

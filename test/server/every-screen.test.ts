import { beforeAll, expect, test } from 'vitest'
import { sendStudio } from '@/demo/send-studio'
import { EXPORT_TABLES } from '@/domain/exports/tables'
import { GATE_VIEWS, PAGES, ROUTES } from '../support/addresses'
import { startServer, type TestServer } from '../support/server'

// Browser tests run on SQLite alone, so this is where the queries behind each screen meet PostgreSQL.

let server: TestServer

/** A page that fails while it streams has already answered 200, so the log is read too. */
async function expectToAnswer(paths: string[], statuses = [200]) {
  const wrong = []
  for (const path of paths) {
    const reply = await server.request(path)
    await reply.arrayBuffer()
    if (!statuses.includes(reply.status)) wrong.push(`${reply.status} ${path}`)
    expect(server.output(), path).not.toMatch(/error|failed/i)
  }
  expect(wrong).toEqual([])
}

// Only a sealed request gets a proof.
const READS = [...PAGES, ...ROUTES.filter(({ method }) => method === 'GET').map(({ path }) => path)].filter(
  (path) => path !== '/api/v1/proof',
)

let blocks: { id: string; session: string; gate: string; gateId: number }[]
let periods: { id: number; mode: string }[]

/** A read that is refused for its address never reaches its queries, so each gets the names that it needs. */
function addressOf(path: string, query: string) {
  const [{ id, session, gate, gateId }] = blocks
  const [pauses, trials] = ['paused', 'candidate'].map((mode) => periods.find((each) => each.mode === mode)?.id)
  const names = { runs: id, sessions: session, exports: 'runs', reports: 'last', pauses, trials }
  const needs = /comparison|replays/.test(path) ? `gateId=${gateId}&gate=${gate}&` : ''
  const calls = path.endsWith('/calls') ? 'event=PreToolUse&source=runs&' : ''
  return `${path.replace(/(\w+)\/1$/, (_, kind) => `${kind}/${names[kind] ?? 1}`)}?${needs}${calls}${query}`
}

beforeAll(async () => {
  server = await startServer()
  await sendStudio(server, Date.now(), 'UTC')
  blocks = (await server.api('/api/v1/runs?verdict=block&limit=3')).runs
  periods = (await server.api('/api/v1/modes?days=120')).periods
})

test.each([
  ['', [200]],
  ['repo=infra&persona=builder&days=90', [200]],
  ['gateId=1&verdict=block&tool=Bash&q=%C3%89%25', [200]],
  ['repo=none&gate=none&session=none', [200, 404]],
  ['gateId=99999999999&before=99999999999&page=99999999999', [200, 400]],
])('with the query “%s”, every page and route answers %j', (query, statuses) =>
  expectToAnswer(
    READS.map((path) => addressOf(path, query)),
    statuses,
  ),
)

test('an id too large for its column is not found', () => {
  const byId = READS.filter((path) => /(?<!reports)\/1\b/.test(path))
  return expectToAnswer(
    byId.map((path) => path.replace(/\/1\b/, '/99999999999')),
    [404],
  )
})

test('each gate, a blocked session and each export can be read', async () => {
  const { gates } = await server.api('/api/v1/gates')
  await expectToAnswer(
    gates.flatMap(({ id }: { id: number }) => ['', ...GATE_VIEWS].map((view) => `/gates/${id}?view=${view}`)),
  )
  await expectToAnswer(blocks.flatMap(({ id, session }) => [`/runs/${id}`, `/sessions/${session}`]))
  const needs = { comparison: `&gateId=${blocks[0].gateId}`, 'session-gates': `&session=${blocks[0].session}` }
  await expectToAnswer(EXPORT_TABLES.map((table) => `/api/v1/exports/${table}?format=csv&days=2${needs[table] ?? ''}`))
})

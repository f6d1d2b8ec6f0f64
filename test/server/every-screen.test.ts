import { beforeAll, expect, test } from 'vitest'
import { sendStudio } from '@/demo/send-studio'
import { EXPORT_TABLES } from '@/domain/exports/tables'
import { PAGES, ROUTES } from '../support/addresses'
import { startServer, type TestServer } from '../support/server'

// Browser tests run on SQLite alone, so this is where the queries behind each screen meet PostgreSQL.

let server: TestServer

/** A page that fails while it streams has already answered 200, so the log is read too. */
async function expectToAnswer(paths: string[], below = 500) {
  for (const path of paths) {
    const reply = await server.request(path)
    await reply.arrayBuffer()
    expect(reply.status, `${path}\n${server.output()}`).toBeLessThan(below)
    expect(server.output(), path).not.toMatch(/error|failed/i)
  }
}

const READS = [...PAGES, ...ROUTES.filter(({ method }) => method === 'GET').map(({ path }) => path)]

beforeAll(async () => {
  server = await startServer()
  await sendStudio(server, Date.now(), 'UTC')
})

test.each([
  '',
  'repo=infra&persona=builder&days=90',
  'gateId=1&verdict=block&tool=Bash&search=%C3%89%25',
  'repo=none&gate=none&session=none',
  'gateId=99999999999&before=99999999999&page=99999999999',
])('every page and route can be read with the query “%s”', (query) =>
  expectToAnswer(READS.map((path) => `${path}?${query}`)),
)

test('an id too large for its column is not found', () =>
  expectToAnswer(READS.filter((path) => /\/1\b/.test(path)).map((path) => path.replace(/\/1\b/, '/99999999999'))))

test('each gate, a blocked session and each export can be read', async () => {
  const { gates } = await server.api('/api/v1/gates')
  const { runs } = await server.api('/api/v1/runs?verdict=block&limit=3')
  await expectToAnswer(
    gates.map(({ id }: { id: number }) => `/gates/${id}`),
    300,
  )
  await expectToAnswer(
    runs.flatMap(({ id, session }: Record<string, string>) => [`/runs/${id}`, `/sessions/${session}`]),
    300,
  )
  await expectToAnswer(EXPORT_TABLES.map((table) => `/api/v1/exports/${table}?format=csv&days=2`))
})

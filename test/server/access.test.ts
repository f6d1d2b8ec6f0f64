import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { localReadToken } from '@/server/edges/access/secrets'
import { PAGES, ROUTES } from '../support/addresses'
import { rawRequest } from '../support/raw-request'
import { aRun, BLOCK } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

const OWNER = 'the-owners-own-token'
/** Neither holds anything recorded. */
const OPEN_TO_ALL = ['/api/health', '/reports/style.css']
/** A bookmark says only how far the sender's own transcript has been read. */
const OPEN_TO_SENDERS =
  /^GET \/(api\/health|api\/v1\/proof|reports\/style\.css)$|^POST \/api\/v1\/(runs|packed-runs|modes|losses|inventory|scripts|tests|replays|outcomes|transcripts(\/bookmarks)?)$/
const bearer = (token: string) => ({ authorization: `Bearer ${token}` })
let server: TestServer
const ask = (path: string, options = {}) => rawRequest(server.url, { path, ...options })
const signIn = async (token: string, headers = {}) =>
  (await ask(`/?token=${token}`, { headers })).headers['set-cookie']?.[0]

beforeAll(async () => {
  server = await startServer({
    env: { GATEWATCH_TOKEN: OWNER, GATEWATCH_ALLOWED_HOSTS: 'https://Gates.example/, b.example' },
  })
  await server.api('/api/v1/runs', { runs: [aRun({ ...BLOCK, id: '1', repo: 'private-repo' })] })
})

describe('without the token', () => {
  test('health and a style sheet answer, and every other route refuses', async () => {
    expect(ROUTES.length).toBeGreaterThan(15)
    for (const { method, path } of ROUTES) {
      for (const headers of [
        {},
        bearer('wrong'),
        bearer(''),
        { cookie: `gatewatch-${new URL(server.url).port}=wrong` },
      ]) {
        expect((await ask(path, { method, headers })).status, `${method} ${path}`).toBe(
          OPEN_TO_ALL.includes(path) ? 200 : 401,
        )
      }
    }
  })

  test('every page says how to sign in, and shows nothing recorded', async () => {
    expect((await ask('/', { headers: bearer(OWNER) })).text).toContain('private-repo')
    for (const path of PAGES) {
      const page = await ask(path)
      expect([page.status, page.text.includes('gatewatch start')], path).toEqual([401, true])
      // The router fetches pages in a form of its own.
      for (const { text } of [page, await ask(`${path}?_rsc`, { headers: { rsc: '1' } })]) {
        expect(text, path).not.toContain('private-repo')
      }
    }
  })

  test.each(['/api/../repos', '/api/%2e%2e/repos', '/_next/static/../../repos', '/repos.rsc', '/api/none'])(
    'the address %s shows nothing recorded',
    async (path) => {
      const { status, text } = await ask(path)
      expect([401, 404]).toContain(status)
      expect(text).not.toContain('private-repo')
    },
  )

  test('a request is refused before its body is read', async () => {
    expect((await ask('/api/v1/runs', { method: 'POST', body: '{"runs":[', unfinished: true })).status).toBe(401)
  })
})

describe('other sites', () => {
  test.each([
    [{ host: 'rebound.example' }, 403],
    [{ host: 'localhost.rebound.example' }, 403],
    [{ origin: 'https://other.example' }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
    [{ 'sec-fetch-site': 'same-site', 'sec-fetch-mode': 'no-cors' }, 403],
    [{ 'sec-fetch-site': 'cross-site', 'sec-fetch-mode': 'navigate' }, 200],
    [{ host: 'localhost:8000', origin: 'http://localhost:8000' }, 200],
    [{ host: 'gates.example', origin: 'https://gates.example' }, 200],
    [{ host: 'b.example:8443' }, 200],
  ])('with the token, %o gets %i', async (headers, status) => {
    for (const path of ['/repos', '/api/v1/gates']) {
      expect((await ask(path, { headers: { ...headers, ...bearer(OWNER) } })).status).toBe(status)
    }
  })

  test('a page runs only the scripts that carry its own fresh nonce', async () => {
    const [page, again] = [await ask('/', { headers: bearer(OWNER) }), await ask('/', { headers: bearer(OWNER) })]
    const policy = page.headers['content-security-policy'] as string
    const nonce = /script-src 'nonce-(\S+)' 'strict-dynamic';/.exec(policy)?.[1]
    expect(policy).toContain("frame-ancestors 'none'")
    expect(again.headers['content-security-policy']).not.toBe(policy)
    for (const tag of page.text.match(/<script[^>]*>/g) as string[]) expect(tag).toContain(`nonce="${nonce}"`)
  })

  test('an API reply is neither cached nor able to run a script', async () => {
    expect((await ask('/api/v1/gates', { headers: bearer(OWNER) })).headers).toMatchObject({
      'cache-control': 'no-store',
      'content-security-policy': expect.stringMatching(/^default-src 'none'/),
      'x-content-type-options': 'nosniff',
    })
  })
})

test.each(['/blocks?repo=%00', '/api/v1/runs?gate=a%00', '/runs/%E0%A4'])(
  'the malformed address %s gets a 400',
  async (path) => {
    expect((await ask(path, { headers: bearer(OWNER) })).status).toBe(400)
  },
)

test('a send-only token, and the one that the local shipper holds, read nothing and change nothing', async () => {
  const saved = JSON.parse(readFileSync(join(server.home.home, '.gatewatch', 'server.json'), 'utf8'))
  for (const token of [saved.token, (await server.api('/api/v1/tokens', { name: 'laptop' })).token]) {
    const open: string[] = []
    for (const { method, path } of ROUTES) {
      const { status } = await ask(path, { method, headers: bearer(token) })
      if (status !== (path.startsWith('/api/') ? 403 : 401)) open.push(`${method} ${path}`)
    }
    expect(open).toContain('POST /api/v1/runs')
    expect(open.filter((route) => !OPEN_TO_SENDERS.test(route))).toEqual([])
    for (const path of PAGES) expect((await ask(path, { headers: bearer(token) })).status).toBe(401)
    expect(await signIn(token)).toBeUndefined()
  }
})

test('a read-only token, and the one that `mcp` works out, can change nothing but a suggestion', async () => {
  const made = await server.api('/api/v1/tokens', { name: 'agent', access: 'reader' })
  for (const token of [localReadToken(OWNER), made.token]) {
    const open: string[] = []
    for (const { method, path } of ROUTES) {
      const { status } = await ask(path, { method, headers: bearer(token) })
      if (status !== (path.startsWith('/api/') ? 403 : 401)) open.push(`${method} ${path}`)
    }
    expect(open.filter((route) => !route.startsWith('GET '))).toEqual(['POST /api/v1/suggestions'])
    expect(open).toEqual(expect.arrayContaining(['GET /api/v1/runs', 'GET /api/v1/flags/1/task']))
    // These hold secrets, or would show which fires a sample asks for next.
    expect(open.filter((route) => /webhook|tokens|samples|exports/.test(route))).toEqual([])
    expect((await ask('/api/v1/runs', { headers: bearer(token) })).text).toContain('private-repo')
    for (const path of PAGES) expect((await ask(path, { headers: bearer(token) })).status).toBe(401)
    expect(await signIn(token)).toBeUndefined()
  }
  await server.api('/api/v1/tokens/agent', undefined, 'DELETE')
  expect((await ask('/api/v1/runs', { headers: bearer(made.token) })).status).toBe(401)
})

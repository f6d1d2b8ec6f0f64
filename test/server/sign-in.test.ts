import { beforeAll, describe, expect, test } from 'vitest'
import { KEY_HEADER } from '@/server/edges/access/browser-script'
import { issuePass } from '@/server/edges/access/secrets'
import { SESSION_MS } from '@/server/edges/access/sessions'
import { withConnection } from '@/server/store/database/connection'
import { locateDatabase } from '@/server/store/database/location'
import { PAGES, ROUTES } from '../support/addresses'
import { rawRequest } from '../support/raw-request'
import { aRun, BLOCK, HOUR } from '../support/runs'
import { startServer, type TestServer } from '../support/server'
import { databaseOf, storedRows } from '../support/stored-rows'

const OWNER = 'the owners own+token'
const env = { GATEWATCH_TOKEN: OWNER, GATEWATCH_ALLOWED_HOSTS: 'gates.example' }
let server: TestServer
// One name for every port, so that a cookie outlasts a restart.
const ask = (path: string, headers = {}, options = {}) =>
  rawRequest(server.url, { path, headers: { host: 'localhost', ...headers }, ...options })
const paste = (token: string) => ask('/repos', {}, { method: 'POST', body: String(new URLSearchParams({ token })) })
const follow = (token: string, headers = {}) => ask(`/?token=${encodeURIComponent(token)}`, headers)
const statusWith = async (headers: object) => (await ask('/api/v1/gates', headers)).status

/** The headers with which a browser goes on from this reply. */
function sessionFrom({ headers, text }: Awaited<ReturnType<typeof ask>>) {
  return { cookie: headers['set-cookie']?.[0].split(';')[0], [KEY_HEADER]: /setItem\('.*?', '(.*?)'/.exec(text)?.[1] }
}
const signIn = async (headers = {}) => sessionFrom(await follow(OWNER, headers))
const ticketOf = async (session: object) =>
  JSON.parse((await ask('/api/v1/session/ticket', session, { method: 'POST' })).text).ticket

beforeAll(async () => {
  server = await startServer({ env })
  await server.api('/api/v1/runs', { runs: [aRun({ ...BLOCK, id: '1', repo: 'private-repo' })] })
})

describe('signing in', () => {
  test('a link trades the token for a session, of which the database holds neither half', async () => {
    const reply = await follow(OWNER)
    expect(reply.headers['set-cookie']?.[0]).toMatch(/Max-Age=2592000; HttpOnly; SameSite=lax/i)
    const session = sessionFrom(reply)
    expect((await ask('/blocks', session)).text).toContain('private-repo')
    expect(await statusWith(session)).toBe(200)
    const stored = JSON.stringify(await storedRows(databaseOf(server.home)))
    for (const half of Object.values(session)) expect(stored).not.toContain(half?.slice(-20))
  })

  test('the form takes the token, or a whole link', async () => {
    for (const text of [` ${OWNER}\n`, server.link, `${server.url}/?days=7&token=${encodeURIComponent(OWNER)}#top`]) {
      expect(await statusWith(sessionFrom(await paste(text))), text).toBe(200)
    }
  })

  test('a refusal says why, and how to go on', async () => {
    const expired = issuePass('printed', OWNER, Date.now() - HOUR)
    for (const [text, message] of [
      ['wrong', 'That token is wrong'],
      [`${server.url}/?token=${expired}`, 'That link has expired'],
      [expired.replace(/^\d+/, String(Date.now() + HOUR)), 'That link has expired'],
      [(await server.api('/api/v1/tokens', { name: 'laptop' })).token, 'That token can only send'],
    ]) {
      const { headers } = await paste(text)
      expect(headers['set-cookie']).toBeUndefined()
      expect((await ask(headers.location as string)).text).toMatch(new RegExp(`${message}.*gatewatch open`))
    }
  })

  test('/sign-in sends a browser that is signed in to the dashboard', async () => {
    expect((await ask('/sign-in', await signIn())).headers.location).toBe('/')
  })

  test('output that may be a log holds a link that says how long it lasts, and never the token', () => {
    expect(server.output()).toMatch(/for the next hour.*gatewatch open/s)
    expect(server.output()).not.toContain('own')
  })

  test('the link on the browser’s command line works once', async () => {
    const pass = issuePass('launch', OWNER, Date.now())
    expect(await statusWith({ authorization: `Bearer ${pass}` })).toBe(401)
    const replies = await Promise.all([follow(pass), follow(pass), follow(pass)])
    expect(replies.filter(({ headers }) => headers['set-cookie'])).toHaveLength(1)
  })

  test('behind a TLS proxy the cookie is Secure and the browser stays on the public name', async () => {
    const proxied = { host: 'gates.example', 'x-forwarded-proto': 'https' }
    const reply = await follow(OWNER, proxied)
    expect(reply.headers['set-cookie']?.[0]).toMatch(/^gatewatch=.*; Secure/)
    expect((await follow('wrong', proxied)).headers.location).toBe('/?refused=wrong')
    expect((await ask('/', proxied)).status).toBe(401)
    const session = sessionFrom(reply)
    const page = await ask(`/?ticket=${await ticketOf(session)}`, { ...proxied, cookie: session.cookie })
    expect(page.text).toContain('private-repo')
  })
})

describe('a session', () => {
  test('its cookie, which other ports are sent, opens no page and no route', async () => {
    const { cookie } = await signIn()
    const open: string[] = []
    for (const { method, path } of [...ROUTES, ...PAGES.map((path) => ({ method: 'GET', path }))]) {
      for (const accept of ['*/*', 'text/html']) {
        const { status, text } = await ask(path, { cookie, accept }, { method })
        if (status !== 401) open.push(path)
        expect(text).not.toMatch(/private-repo|setItem/)
      }
    }
    expect(new Set(open)).toEqual(new Set(['/api/health', '/reports/style.css']))
  })

  test('its key and its tickets work only with its own cookie, and a ticket only reads, for a minute', async () => {
    const [session, other] = [await signIn(), await signIn()]
    const { cookie, ...key } = session
    expect([await statusWith(key), await statusWith({ ...key, cookie: other.cookie })]).toEqual([401, 401])
    const ticket = await ticketOf(session)
    const old = issuePass('ticket', key[KEY_HEADER] as string, Date.now() - 60_000)
    const replies = [
      await ask(`/api/v1/gates?ticket=${ticket}`, { cookie }),
      await ask(`/api/v1/gates?ticket=${ticket}`, { cookie: other.cookie }),
      await ask(`/api/v1/gates?ticket=${old}`, { cookie }),
      await ask(`/api/v1/session/ticket?ticket=${ticket}`, { cookie }, { method: 'POST' }),
    ]
    expect(replies.map(({ status }) => status)).toEqual([200, 401, 401, 401])
  })

  test('signing out, or in again, ends it on the server, and ends no other', async () => {
    const [out, replaced, kept] = [await signIn(), await signIn(), await signIn()]
    const ticket = await ticketOf(out)
    expect((await ask('/api/v1/session', out, { method: 'DELETE' })).headers['set-cookie']?.[0]).toMatch(/^gatewatch=;/)
    await signIn({ cookie: replaced.cookie })
    expect(await Promise.all([out, replaced, kept].map(statusWith))).toEqual([401, 401, 200])
    expect((await ask(`/?ticket=${ticket}`, out)).text).toContain('Your session has ended')
  })

  test('it expires after 30 days, and is then deleted', async () => {
    const session = await signIn()
    const age = (ms: number) =>
      withConnection(locateDatabase(databaseOf(server.home)), (db) =>
        db.run(`UPDATE "SignIn" SET "expiresAt" = "expiresAt" - ${ms}`),
      )
    await age(SESSION_MS - HOUR)
    expect(await statusWith(session)).toBe(200)
    await age(HOUR)
    expect(await statusWith(session)).toBe(401)
    await signIn()
    expect((await storedRows(databaseOf(server.home))).SignIn).toHaveLength(1)
  })

  test('it outlasts a restart, but not the owner’s token', async () => {
    const session = await signIn()
    for (const [GATEWATCH_TOKEN, status] of [
      [OWNER, 200],
      ['another', 401],
    ] as const) {
      await server.stop()
      server = await startServer({ home: server.home, env: { GATEWATCH_TOKEN } })
      expect(await statusWith(session)).toBe(status)
    }
  })
})

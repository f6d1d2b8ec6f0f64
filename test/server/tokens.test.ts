import { beforeAll, expect, test } from 'vitest'
import { aRun } from '../support/runs'
import { startServer, type TestServer } from '../support/server'
import { databaseOf, storedRows } from '../support/stored-rows'

let server: TestServer
const token = (...args: string[]) => server.home.gatewatch(['token', ...args])
const sendWith = async (secret: string) => {
  const headers = { authorization: `Bearer ${secret}` }
  return (await server.request('/api/v1/runs', { method: 'POST', headers, body: JSON.stringify({ runs: [aRun()] }) }))
    .status
}

beforeAll(async () => {
  server = await startServer()
})

test('a token is shown once, stored hashed, listed with its last use, and useless once revoked', async () => {
  const secret = (await token('create', 'Zoë laptop')).stdout.trim()
  const other = (await token('create', 'build-1')).stdout.trim()
  expect(await sendWith(secret)).toBe(200)

  const { stdout: list } = await token('list')
  expect(list).toMatch(/^Zoë laptop +created .*, last used .*\nbuild-1 +created .*, never used\n$/)
  const stored = await storedRows(databaseOf(server.home))
  expect(stored.SendToken).toHaveLength(2)
  expect(JSON.stringify(stored) + list + server.output()).not.toContain(secret.slice(-20))

  expect(await token('revoke', 'Zoë laptop')).toMatchObject({ code: 0 })
  expect([await sendWith(secret), await sendWith(other)]).toEqual([401, 200])
})

test('a name that is taken, unprintable or unknown gets one line', async () => {
  await token('create', 'taken')
  for (const [args, message] of [
    [['create', 'taken'], /^gatewatch: There is a token named taken already\..*\n$/],
    [['create', '\x1b[2J'], /^gatewatch: name: expected .*\n$/],
    [['revoke', 'nobody'], /^gatewatch: There is no such token\.\n$/],
  ] as const) {
    expect(await token(...args)).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) })
  }
})

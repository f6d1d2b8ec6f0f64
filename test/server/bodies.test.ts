import { randomBytes } from 'node:crypto'
import { Agent } from 'node:http'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { MAX_BATCH_RUNS, MAX_BODY_BYTES } from '@/core/wire/run'
import { JsonGauge, MAX_BODY_DEPTH, MAX_BODY_VALUES } from '@/server/edges/http/json-gauge'
import { rawRequest } from '../support/raw-request'
import { aRun, BLOCK, manyRuns } from '../support/runs'
import { startServer, type TestServer } from '../support/server'

const GZIP = { 'content-encoding': 'gzip' }
let server: TestServer

async function post(body: string | Buffer, headers = {}, unfinished = false) {
  const options = { method: 'POST', body, unfinished, headers: { authorization: `Bearer ${server.token}`, ...headers } }
  const { status, text } = await rawRequest(`${server.url}/api/v1/runs`, options)
  return { status, ...JSON.parse(text) }
}

beforeAll(async () => {
  server = await startServer()
})

describe('limits', () => {
  const deep = `{"runs":${'['.repeat(MAX_BODY_DEPTH)}`
  const wide = `{"runs":[${'0,'.repeat(MAX_BODY_VALUES)}`
  const huge = () => Buffer.alloc(MAX_BODY_BYTES + 1, ' ')

  // None of these bodies ever ends, so a server that waited to buffer one would never answer.
  test.each([
    ['a stated size', () => '{', { 'content-length': MAX_BODY_BYTES + 1 }, 'larger than 64 MiB'],
    ['an unstated size', huge, {}, 'larger than 64 MiB'],
    ['size once unzipped', () => gzipSync(huge()), GZIP, 'larger than 64 MiB'],
    ['depth', () => deep, {}, 'deeper than 128'],
    ['depth once unzipped', () => gzipSync(deep), GZIP, 'deeper than 128'],
    ['values', () => wide, {}, 'more than 2,000,000 values'],
    ['values once unzipped', () => gzipSync(wide), GZIP, 'more than 2,000,000 values'],
  ])('a body past the limit on %s is refused before it has ended', async (_, body, headers, cause) => {
    expect(await post(body(), headers, true)).toEqual({ status: 413, error: expect.stringContaining(cause) })
  })

  test('the connection that carried a refused body goes on to carry the next request', async () => {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 })
    onTestFinished(() => agent.destroy())
    const send = (body: string | Buffer, headers = {}) =>
      rawRequest(`${server.url}/api/v1/runs`, {
        agent,
        method: 'POST',
        body,
        headers: { authorization: `Bearer ${server.token}`, ...headers },
      })
    const long = deep + randomBytes(200_000).toString('hex')
    for (const [body, headers] of [[long], [gzipSync(long), GZIP]] as const) {
      expect((await send(body, headers)).status).toBe(413)
      expect((await send('{"runs":[]}')).status).toBe(200)
    }
  })

  test('a batch holds 1,000 runs and no more', async () => {
    const runs = manyRuns(MAX_BATCH_RUNS + 1)
    expect(await post(JSON.stringify({ runs }))).toEqual({
      status: 400,
      error: expect.stringContaining('at most 1000'),
    })
    expect(await post(gzipSync(JSON.stringify({ runs: runs.slice(1) })), GZIP)).toMatchObject({ accepted: 1000 })
  })

  test('a 10 MB Write is ordinary, and is recorded trimmed', async () => {
    const content = '[[{"a\\",\n'.repeat(1_200_000)
    const run = aRun({ ...BLOCK, input: { tool_name: 'Write', tool_input: { file_path: '/srv/big.json', content } } })
    expect(await post(JSON.stringify({ runs: [run] }))).toMatchObject({ status: 200, accepted: 1 })
    const stored = await server.api(`/api/v1/runs/${run.id}`)
    expect(stored).toMatchObject({
      verdict: 'block',
      trimmed: true,
      input: { tool_input: { file_path: '/srv/big.json' } },
    })
    expect(stored.input.tool_input.content.length).toBeLessThan(33_000)
  })

  test('depth is measured exactly, whatever the strings hold and wherever the chunks end', () => {
    const tricky = fc.string({ unit: fc.constantFrom('"', '\\', '[', ']', '{', 'é', 'long '.repeat(12)) })
    const property = fc.property(tricky, fc.integer({ min: 1, max: 300 }), (text, size) => {
      const measure = (depth: number) => () => {
        const bytes = Buffer.from(`[${JSON.stringify(text)},${'['.repeat(depth - 1)}${']'.repeat(depth)}`)
        const gauge = new JsonGauge()
        for (let at = 0; at < bytes.length; at += size) gauge.read(bytes.subarray(at, at + size))
      }
      expect(measure(MAX_BODY_DEPTH)).not.toThrow()
      expect(measure(MAX_BODY_DEPTH + 1)).toThrow('deeper')
    })
    fc.assert(property, { seed: 7 })
  })
})

describe('bodies as people save them', () => {
  test('a byte order mark, CRLF, blank lines and other scripts change nothing', async () => {
    const run = aRun({ ...BLOCK, stderr: '禁止です', repo: '/home/zoë/my проект' })
    const body = `\ufeff\r\n${JSON.stringify({ runs: [run] }, null, 2).replaceAll('\n', '\r\n\r\n')}\r\n`
    expect(await post(body, { 'content-type': 'application/x-www-form-urlencoded' })).toMatchObject({ accepted: 1 })
    expect(await server.api(`/api/v1/runs/${run.id}`)).toMatchObject({ reason: '禁止です', repo: 'my проект' })
  })

  test.each([
    ['UTF-16', Buffer.from('\ufeff{"runs":[]}', 'utf16le'), {}, 400, 'UTF-8'],
    ['Latin-1', Buffer.from('{"runs":["é"]}', 'latin1'), {}, 400, 'UTF-8'],
    ['nothing', '', {}, 400, 'not JSON'],
    ['half a gzip file', gzipSync('{"runs":[]}').subarray(0, 20), GZIP, 400, 'unexpected end'],
    ['Brotli', '{}', { 'content-encoding': 'br' }, 415, 'gzip'],
  ])('%s gets a message that names the cause', async (_, body, headers, status, cause) => {
    expect(await post(body, headers)).toEqual({ status, error: expect.stringContaining(cause) })
  })

  test.each([
    1_755_163_800_000,
    '1755163800000',
    '2025-08-14T09:30Z',
    '2025-08-14t09:30:00z',
    '2025-08-14T15:15:00.000000+05:45',
    '2025-08-14T11:30:00,000000000+02:00',
    '2025-08-14 11:30:00 +0200',
    '2025-08-14 02:30:00-07',
    '2025-08-14 09:30:00 UTC',
    '20250814T093000Z',
  ])('the time %s is read', async (startedAt) => {
    const run = aRun({ startedAt })
    expect(await post(JSON.stringify({ runs: [run] }))).toMatchObject({ accepted: 1 })
    expect(await server.api(`/api/v1/runs/${run.id}`)).toMatchObject({ startedAt: '2025-08-14T09:30:00.000Z' })
  })

  test.each([
    ['2025-08-14T09:30:00', 'with a zone'],
    ['01/02/2025 09:30 UTC', 'ISO 8601'],
    ['2025-02-30T09:30:00Z', 'ISO 8601'],
    [1_755_163_800, 'not seconds'],
  ])('the time %s is not guessed at', async (startedAt, cause) => {
    const { rejected } = await post(JSON.stringify({ runs: [aRun({ startedAt })] }))
    expect(rejected).toEqual([{ index: 0, reason: expect.stringMatching(`^startedAt: .*${cause}`) }])
  })
})

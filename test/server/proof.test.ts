import { cpSync } from 'node:fs'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { PROOF_PATH, SEALED_TYPE } from '@/core/wire/seal'
import { callApi } from '@/hooks-client/api/api'
import { savedDestination } from '@/hooks-client/api/destination'
import { aRun } from '../support/runs'
import { PROJECT_ROOT } from '../support/scratch'
import { listen } from '../support/sealed-server'
import { startServer, type TestServer } from '../support/server'
import { hookInput, tappedHome } from '../support/tap'

const OWNER = 'the-owners-own-token'
const TEXT = 'a-private-text'
const ACKNOWLEDGED = JSON.stringify({ accepted: 1, duplicates: 0, rejected: [] })
let server: TestServer
let sendToken: string

interface Heard {
  url: string
  method?: string
  headers: IncomingMessage['headers']
  body: Buffer
}
type Act = (heard: Heard, response: ServerResponse) => unknown

/** Another program on a port, which keeps all that it is sent. */
async function otherProgram(act: Act, port = 0) {
  const heard: Heard[] = []
  const { url, close } = await listen(async (request, response) => {
    const { url = '', method, headers } = request
    heard.push({ url, method, headers, body: await buffer(request) })
    await act(heard.at(-1) as Heard, response)
  }, port)
  onTestFinished(close)
  const readable = () => heard.map(({ body, ...rest }) => JSON.stringify(rest) + body).join('\n')
  return { url, heard, close, readable }
}

function passOn({ url, method, headers, body }: Heard) {
  const init = { method, headers: { authorization: headers.authorization as string } }
  return fetch(server.url + url, { ...init, body: body.length > 0 ? new Uint8Array(body) : undefined })
}

const relay: Act = async (heard, response) => {
  const reply = await passOn(heard)
  heard.body = Buffer.concat([heard.body, Buffer.from(await reply.clone().arrayBuffer())])
  response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') as string })
  response.end(Buffer.from(await reply.arrayBuffer()))
}
const agree: Act = (_heard, response) => response.writeHead(200, { 'content-type': SEALED_TYPE }).end(ACKNOWLEDGED)
const send = (url: string, token: string) =>
  callApi({ url, token }, `/api/v1/runs?note=${TEXT}`, { body: { runs: [aRun({ stderr: TEXT })] } })

beforeAll(async () => {
  server = await startServer({ env: { GATEWATCH_TOKEN: OWNER } })
  sendToken = (await server.api('/api/v1/tokens', { name: 'laptop' })).token
})

test.each(['its own', 'a connected'])(
  'with the server off, what takes its port is only asked for proof by %s machine, whose runs wait',
  async (kind) => {
    const machine = tappedHome({ shipper: true })
    const away = await startServer(kind === 'its own' ? { home: machine } : {})
    if (kind === 'a connected') {
      const { token } = await away.api('/api/v1/tokens', { name: 'laptop' })
      expect((await machine.gatewatch(['connect', away.url, '--token', token])).code).toBe(0)
    }
    await away.stop()
    const port = Number(new URL(away.url).port)
    const other = await otherProgram(agree, port)

    await machine.run('exit 2', { stdin: hookInput({ tool_input: { command: TEXT } }) })
    await expect.poll(() => other.heard.length).toBeGreaterThan(0)
    cpSync(
      join(PROJECT_ROOT, 'test/fixtures/transcripts/tool-gates/sessions'),
      join(machine.home, '.claude/projects/shop'),
      { recursive: true },
    )
    for (const args of [['report'], ['import'], ['outcome', TEXT, 'pass'], ['token', 'list'], ['open'], ['status']]) {
      const { code, stdout, stderr } = await machine.gatewatch(args)
      expect([code, stdout + stderr], args[0]).toEqual([1, expect.stringMatching(/is not Gatewatch.*nothing was sent/)])
    }
    expect(new Set(other.heard.map(({ url, body }) => url + body))).toEqual(new Set([PROOF_PATH]))
    const { token, ownerToken = token } = savedDestination() as { token: string; ownerToken?: string }
    for (const secret of [token, ownerToken]) expect(other.readable()).not.toContain(secret.slice(-20))

    other.close()
    const back = await startServer({ home: away.home, port })
    await expect.poll(async () => (await back.api(`/api/v1/runs?q=${TEXT}`)).runs).toHaveLength(1)
    await back.stop()
  },
)

test('a relay, such as a proxy, carries every kind of token’s requests and can read none of them', async () => {
  const other = await otherProgram(relay)
  for (const token of [OWNER, sendToken, server.token]) {
    expect(await send(other.url, token)).toMatchObject({ accepted: 1 })
    expect(other.readable()).not.toContain(token.slice(-20))
  }
  const { token } = await callApi<{ token: string }>({ url: other.url, token: OWNER }, '/api/v1/tokens', {
    body: { name: TEXT },
  })
  expect(token).toMatch(/^gatewatch_send_/)
  for (const secret of [token, TEXT, 'accepted']) expect(other.readable()).not.toContain(secret)
})

test('what takes the port between the proof and the request reads nothing, and is not believed', async () => {
  const other = await otherProgram((heard, response) => (heard.url === PROOF_PATH ? relay : agree)(heard, response))
  for (const token of [OWNER, sendToken]) {
    await expect(send(other.url, token)).rejects.toThrow('is not from the server')
    expect(other.readable()).not.toContain(token)
  }
  expect(other.heard.filter(({ method }) => method === 'POST')).toHaveLength(2)
  expect(other.readable()).not.toContain(TEXT)
})

test('a proof that was given once does not pass again', async () => {
  let kept: Buffer | undefined
  const other = await otherProgram(async (heard, response) => {
    if (heard.url !== PROOF_PATH) return relay(heard, response)
    kept ??= Buffer.from(await (await passOn(heard)).arrayBuffer())
    response.writeHead(200, { 'content-type': SEALED_TYPE }).end(kept)
  })
  await send(other.url, OWNER)
  await expect(send(other.url, OWNER)).rejects.toThrow('nothing was sent')
})

test('a request that was overheard cannot be changed, turned to another route or sent twice', async () => {
  const other = await otherProgram((heard, response) => (heard.url === PROOF_PATH ? relay : agree)(heard, response))
  for (let count = 0; count < 2; count++) await send(other.url, OWNER).catch(() => {})
  const [first, second] = other.heard.filter(({ method }) => method === 'POST')
  const replies = [
    await passOn({ ...first, body: second.body }),
    await passOn({ ...second, url: '/api/v1/tokens' }),
    await passOn({ ...other.heard[0], url: '/api/v1/runs', body: Buffer.alloc(0) }),
    await passOn(second),
    await passOn(second),
  ]
  expect(replies.map(({ status }) => status)).toEqual([409, 409, 409, 200, 409])
})

test('a sealed request may do what its token may, and a revoked token gets no proof', async () => {
  const { token } = await server.api('/api/v1/tokens', { name: 'old' })
  await expect(callApi({ url: server.url, token }, '/api/v1/runs')).rejects.toThrow('can only send')
  await callApi({ url: server.url, token: OWNER }, '/api/v1/tokens/old', { method: 'DELETE' })
  for (const refused of [token, '']) await expect(send(server.url, refused)).rejects.toMatchObject({ status: 401 })
})

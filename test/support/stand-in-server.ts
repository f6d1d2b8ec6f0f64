import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'
import { afterEach } from 'vitest'

const closers: (() => void)[] = []
afterEach(() => {
  for (const close of closers.splice(0)) close()
})

export const acknowledge = (runs: unknown[]) => ({
  status: 200,
  body: { accepted: runs.length, duplicates: 0, rejected: [] },
})

/** Answers as a proxy or a broken server might. Set `answer`; a null from it leaves the request hanging. */
export async function standInServer() {
  const server = createServer(async (request, response) => {
    const { runs = [] } = (await json(request)) as { runs?: [] }
    standIn.requests++
    const reply = standIn.answer(runs)
    if (!reply) return
    if (reply.status === 200) standIn.received.push(...runs)
    response.writeHead(reply.status).end(typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => {
    server.close()
    server.closeAllConnections()
  }
  closers.push(close)
  const standIn = {
    destination: { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, token: 'stand-in' },
    answer: acknowledge as (runs: Record<string, unknown>[]) => { status: number; body: unknown } | null,
    received: [] as Record<string, unknown>[],
    requests: 0,
    close,
  }
  return standIn
}

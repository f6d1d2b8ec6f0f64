import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { PROOF_PATH, tokenHash } from '@/core/wire/seal'
import { errorReply } from '@/server/edges/http/error-reply'
import { answerSealed, prove } from '@/server/edges/http/sealed'

/** Proves and unseals as Gatewatch does. `answer` is handed each request's path and JSON; `stranger`, any other token's. */
export function sealedListener(
  token: string,
  answer: (path: string, body: unknown) => Promise<Response>,
  stranger: (refusal: unknown) => Response | Promise<Response> = errorReply,
): RequestListener {
  const hashes = () => [tokenHash(token)]
  return async (incoming, outgoing) => {
    const { method, url, headers } = incoming
    const body = method === 'GET' ? undefined : await buffer(incoming).catch(() => undefined)
    const request = new Request(`http://stand-in${url}`, { method, headers: headers as HeadersInit, body })
    const reply = await (url === PROOF_PATH
      ? prove(request, hashes)
      : answerSealed(request, hashes, ({ pathname }, { body }) =>
          answer(pathname, JSON.parse(String(body ?? '') || '{}')),
        )
    ).catch(stranger)
    outgoing.writeHead(reply?.status ?? 401, Object.fromEntries(reply?.headers ?? []))
    outgoing.end(reply && Buffer.from(await reply.arrayBuffer()))
  }
}

export async function listen(listener: RequestListener, port = 0) {
  const server = createServer(listener)
  await once(server.listen(port, '127.0.0.1'), 'listening')
  const close = () => server.close().closeAllConnections()
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close }
}

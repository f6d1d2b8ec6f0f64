import { LRUCache } from 'lru-cache'
import { Exchange, type Greeting, PART, readGreeting, SEALED_TYPE, type SealedHead } from '@/core/wire/seal'
import { HttpError } from '@/server/store/http-error'
import { sameSecret } from '../access/secrets'
import { readBody } from './body'
import { errorReply } from './error-reply'

// The server's side of core/wire/seal.ts. An opened request shows its token, and is authorised as any other.

type TokenHashes = (linkExpiry: number) => AsyncIterable<string> | Iterable<string>
type Answer = (url: URL, init: { method: string; headers: Headers; body?: Buffer<ArrayBuffer> }) => Promise<Response>

/** Long enough for the clocks of several servers to differ. */
const PROOF_LASTS_MS = 5 * 60_000
const answered = new LRUCache<string, true>({ ttl: 2 * PROOF_LASTS_MS, ttlAutopurge: true })

async function joinExchange(greeting: Greeting | null, tokenHashes: TokenHashes): Promise<Exchange> {
  if (greeting) {
    for await (const hash of tokenHashes(greeting.expiry)) {
      const exchange = new Exchange(hash, greeting.nonce)
      if (sameSecret(greeting.mark, exchange.mark)) return exchange
    }
  }
  throw new HttpError(401, 'The token is missing, wrong or revoked.')
}

function sealedReply(sealed: Buffer<ArrayBuffer>, status = 200): Response {
  return new Response(sealed, { status, headers: { 'content-type': SEALED_TYPE, 'cache-control': 'no-store' } })
}

export async function prove(request: Request, tokenHashes: TokenHashes): Promise<Response> {
  const exchange = await joinExchange(readGreeting(request.headers.get('authorization')), tokenHashes)
  return sealedReply(exchange.seal(PART.proof, String(Date.now())))
}

function intact<Opened>(opened: Opened | null): Opened {
  if (opened === null) throw new HttpError(409, 'The request was changed on its way to the server.')
  return opened
}

async function open(request: Request, exchange: Exchange, sealedHead: Buffer): Promise<Parameters<Answer>> {
  const { method } = request
  const url = new URL(request.url)
  const head: SealedHead = JSON.parse(String(intact(exchange.open(PART.head(method, url.pathname), sealedHead))))
  if (Math.abs(Date.now() - head.provedAt) > PROOF_LASTS_MS || answered.has(exchange.nonce)) {
    throw new HttpError(409, 'The request came too late, or a second time.')
  }
  answered.set(exchange.nonce, true)
  url.search = head.search
  const headers = new Headers(request.headers)
  headers.set('authorization', `Bearer ${head.token}`)
  const body = method === 'GET' ? undefined : intact(exchange.open(PART.body, await readBody(request)))
  return [url, { method, headers, body }]
}

/** Opens a request, has it answered, and seals the reply. Null for a request that is not sealed. */
export async function answerSealed(
  request: Request,
  tokenHashes: TokenHashes,
  answer: Answer,
): Promise<Response | null> {
  const greeting = readGreeting(request.headers.get('authorization'))
  if (!greeting) return null
  const exchange = await joinExchange(greeting, tokenHashes)
  const reply = await open(request, exchange, greeting.head)
    .then((opened) => answer(...opened))
    .catch(errorReply)
  return sealedReply(exchange.seal(PART.reply(reply.status), Buffer.from(await reply.arrayBuffer())), reply.status)
}
